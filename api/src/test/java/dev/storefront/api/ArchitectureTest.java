package dev.storefront.api;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import dev.storefront.store.DatabaseUrl;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.stereotype.Service;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

class ArchitectureTest {
    private static final JavaClasses SERVICE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.storefront.api", "dev.storefront.store", "dev.storefront.cache");

    /** Code that runs only during startup or shutdown, in a command, or on a virtual thread. */
    private static final DescribedPredicate<JavaClass> MAY_BLOCK = resideInAnyPackage(
                    "..api.cli..",
                    "..api.lifecycle..",
                    "..api.eventloop..",
                    "..api.catalog.csv..",
                    "..store.backup..",
                    "..store.schema..",
                    "..store.transfer..")
            .or(JavaClass.Predicates.simpleNameEndingWith("Properties"))
            .or(DescribedPredicate.describe(
                    "known blocking classes",
                    type -> Set.of("DatabaseUrl", "ShopSettingsResolver", "CatalogTransferService", "CatalogImporter")
                            .contains(type.getSimpleName())));

    private static final Pattern BLOCKING_METHOD = Pattern.compile(String.join(
            "|",
            "reactor\\..*\\.(block\\w*|toIterable|toStream|\\w+Now)",
            "java\\.lang\\.(Thread\\.(sleep|join)|Object\\.wait)",
            "java\\.util\\.concurrent\\..*(Future\\.(get|join)|\\.(await|acquire|take|park\\w*|sleep))",
            "io\\.netty\\..*\\.((sync|await)(Uninterruptibly)?|\\w*(Future|Promise)\\.get)",
            "io\\.lettuce\\..*\\.(sync|connect)",
            "java\\.nio\\.file\\.Files\\..*",
            "java\\.net\\.(InetAddress\\.get(All)?ByName|Socket\\..*|URL\\.open\\w+|http\\.HttpClient\\.send)"));

    private static final ArchRule NO_BLOCKING_CALL = noClasses()
            .that(DescribedPredicate.not(MAY_BLOCK))
            .should()
            .callMethodWhere(DescribedPredicate.describe("the method blocks", ArchitectureTest::isBlockingCall));

    private static final ArchRule NO_JDBC = noClasses()
            .that(DescribedPredicate.not(MAY_BLOCK))
            .should()
            .accessClassesThat(resideInAnyPackage(
                            "java.sql..",
                            "javax.sql..",
                            "org.postgresql..",
                            "org.flywaydb..",
                            "..store.backup..",
                            "..store.schema..")
                    .and(DescribedPredicate.not(JavaClass.Predicates.assignableTo(Throwable.class)))
                    .or(JavaClass.Predicates.assignableTo(AutoCloseable.class)
                            .and(resideInAnyPackage("..store.transfer.."))));

    private static boolean isBlockingCall(JavaMethodCall call) {
        return BLOCKING_METHOD
                .matcher(call.getTargetOwner().getName() + "." + call.getName())
                .matches();
    }

    @Test
    void eventLoopCodeDoesNotBlockOrUseJdbc() {
        NO_BLOCKING_CALL.check(SERVICE);
        NO_JDBC.check(SERVICE);
    }

    static final class BlockingSample {
        Object runBlockingCalls(DatabaseUrl url, CompletableFuture<Path> file) throws Exception {
            Thread.sleep(1);
            url.dataSource().getConnection().close();
            return Mono.just(Files.readString(file.join())).block();
        }
    }

    @Test
    void blockingRulesDetectViolations() {
        JavaClasses sample = new ClassFileImporter().importClasses(BlockingSample.class);

        assertThatThrownBy(() -> NO_BLOCKING_CALL.check(sample))
                .hasMessageContainingAll(".sleep(", ".join(", ".readString(", ".block(");
        assertThatThrownBy(() -> NO_JDBC.check(sample)).hasMessageContaining("getConnection");
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.storefront.(**)").should().beFreeOfCycles().check(SERVICE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"..api.web.fastpath..", "..api.benchmark.."})
    void nothingDependsOnOptionalPackage(String optionalPackage) {
        noClasses()
                .that()
                .resideOutsideOfPackage(optionalPackage)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(optionalPackage)
                .check(SERVICE);
    }

    @Test
    void onlyControllersAndWebPackageUseHttpStatuses() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..api.web..", "..api.httpclient..")
                .and()
                .areNotAnnotatedWith(RestController.class)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(HttpStatus\\w*|HttpResponseStatus|ResponseStatus\\w*)")
                .check(SERVICE);
    }

    @Test
    void servicesDoNotDependOnWebLayer() {
        noClasses()
                .that()
                .areAnnotatedWith(Service.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..api.web..", "org.springframework.web..", "org.springframework.http..")
                .check(SERVICE);
    }

    @Test
    void onlyStoreAndCacheModulesUseDrivers() {
        noClasses()
                .that()
                .resideInAPackage("dev.storefront.api..")
                .should()
                .accessClassesThat()
                .resideInAnyPackage("io.r2dbc..", "io.lettuce..")
                .check(SERVICE);
    }
}
