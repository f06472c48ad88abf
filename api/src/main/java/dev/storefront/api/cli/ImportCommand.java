package dev.storefront.api.cli;

import dev.storefront.api.catalog.CatalogImporter;
import dev.storefront.api.catalog.ImportOptions;
import dev.storefront.api.catalog.ImportResult;
import dev.storefront.api.catalog.csv.CatalogWriter;
import dev.storefront.api.database.DatabaseProperties;
import dev.storefront.api.settings.Settings;
import dev.storefront.api.settings.StartupException;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.shop.ShopSettingsResolver;
import dev.storefront.store.transfer.ImportDiagnostics;
import dev.storefront.store.transfer.ImportMode;
import dev.storefront.store.transfer.ImportPlan;
import dev.storefront.store.transfer.ImportPlan.BoundedList;
import dev.storefront.store.transfer.ImportPlan.PriceChange;
import dev.storefront.store.transfer.ImportRejectedException;
import dev.storefront.store.transfer.ImportTransaction;
import dev.storefront.store.transfer.TaxInclusionUnstatedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints the result to standard output, and progress, warnings and errors to standard error. */
@Command(name = "import", description = "Import a catalog file: all of it, or nothing.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ImportCommand implements Runnable {
    private static final List<String> MAKE_RUN_VARIABLES =
            List.of("CATALOG", "CATALOG_COLUMNS", "DATA_DIR", "HOST", "PORT");

    private final Map<String, String> variables;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--once",
            description = "Apply only what has changed in the file since its last import, and so preserve later edits.")
    boolean once;

    @Option(names = "--dry-run", description = "Report what would change, and save nothing.")
    boolean dryRun;

    @Option(
            names = "--stock",
            paramLabel = "keep|overwrite",
            description = "Whether to set the stock of existing products.")
    @Nullable
    String stock;

    @Option(names = "--charset", paramLabel = "NAME", description = "The file's encoding (default: UTF-8).")
    @Nullable
    String charset;

    @Option(
            names = "--columns",
            paramLabel = "FIELD=HEADER,...",
            description = "Map the file's headers to fields (default: CATALOG_COLUMNS).")
    @Nullable
    String columns;

    @Parameters(paramLabel = "FILE", description = "A Shopify, WooCommerce or plain CSV file.")
    Path file;

    ImportCommand(Map<String, String> variables) {
        this.variables = variables;
    }

    @Override
    public void run() {
        ImportOptions options = parseOptions();
        DatabaseUrl databaseUrl =
                Settings.bindProperties(variables, DatabaseProperties.class).parseUrl();
        ShopSettingsResolver settingsResolver = ConfigureCommand.createResolver(variables, this::printLog);
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new StartupException("Cannot read " + file + "; expected a CSV file");
        }
        // Running instances learn of the commit from the change feed.
        try (ImportTransaction transaction = new ImportTransaction(databaseUrl, settingsResolver, () -> {})) {
            importFile(transaction, options);
        } catch (TaxInclusionUnstatedException e) {
            throw new StartupException(e.describeRemedy("run", formatRetryCommand(settingsResolver)));
        } catch (ImportRejectedException e) {
            throw new StartupException(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new StartupException("Cannot read " + file + ": " + e.getMessage());
        } catch (SQLException e) {
            throw StartupException.forSqlError(
                    "Cannot import into the database at " + databaseUrl, e.getSQLState(), e.getMessage());
        }
    }

    private ImportOptions parseOptions() {
        try {
            return ImportOptions.parse(dryRun, stock, charset, getColumns());
        } catch (IllegalArgumentException e) {
            throw new StartupException(String.valueOf(e.getMessage()));
        }
    }

    /** Returns the command that started this import, with PRICES_INCLUDE_TAX. It omits DATABASE_URL, a secret. */
    private String formatRetryCommand(ShopSettingsResolver settingsResolver) {
        boolean isMakeRun = once && !variables.getOrDefault("CATALOG", "").isEmpty();
        Map<String, String> assignments = new LinkedHashMap<>(Map.of("PRICES_INCLUDE_TAX", "true"));
        assignments.putAll(settingsResolver.stated().toVariables());
        for (String name : isMakeRun ? MAKE_RUN_VARIABLES : List.of("CATALOG_COLUMNS")) {
            if (!variables.getOrDefault(name, "").isEmpty()) {
                assignments.put(name, variables.get(name));
            }
        }
        String formattedAssignments = ShopSettingsResolver.formatAssignments(assignments);
        return isMakeRun
                ? "make run " + formattedAssignments
                : formattedAssignments + " bin/storefront "
                        + spec.commandLine().getParent().getParseResult().originalArgs().stream()
                                .map(ShopSettingsResolver::quoteShellWord)
                                .collect(Collectors.joining(" "));
    }

    private String getColumns() {
        return columns == null ? variables.getOrDefault("CATALOG_COLUMNS", "") : columns;
    }

    private void importFile(ImportTransaction transaction, ImportOptions options) throws IOException, SQLException {
        ImportMode mode = once ? ImportMode.STARTUP : ImportMode.EXPLICIT;
        // A pipe can be read only once, so it has no checksum.
        if (Files.isRegularFile(file)) {
            String sha256 = computeSha256();
            boolean isUnchanged = once && transaction.isFileImported(sha256);
            boolean requiresRecords = isUnchanged && !transaction.hasStartupRecords(sha256);
            transaction.recordImportedFile(file.toAbsolutePath().normalize().toString(), sha256, mode);
            if (isUnchanged) {
                if (requiresRecords) {
                    // Errors are ignored: an earlier release accepted these contents, and the shop must still start.
                    readFile(transaction, options, ImportMode.RECORD_ONLY);
                }
                printOutput(file + " is already imported; the catalog is unchanged");
                return;
            }
        }
        printResult(
                readFile(transaction, options, mode),
                new CatalogWriter(transaction.getSettings().currency()));
    }

    private ImportResult readFile(ImportTransaction transaction, ImportOptions options, ImportMode mode)
            throws IOException, SQLException {
        Consumer<String> progress = mode == ImportMode.RECORD_ONLY ? _ -> {} : this::printLog;
        progress.accept("Reading " + file);
        try (InputStream input = Files.newInputStream(file)) {
            return new CatalogImporter(options, progress).importFile(input, transaction, mode);
        }
    }

    private void printResult(ImportResult result, CatalogWriter writer) {
        if (!result.errors().isEmpty()) {
            printDiagnostics("error", result.errors());
            throw new StartupException("Nothing was imported");
        }
        printDiagnostics("warning", result.warnings());
        ImportPlan plan = result.plan();
        printList(plan.priceChanges(), "price changes", change -> describePriceChange(change, writer));
        printList(
                plan.missingProducts(),
                "products that are not in the file",
                product -> "not in the file, still published: " + product.sku() + " (" + product.name() + ")");
        printOutput(plan.createdCount() + " created, " + plan.updatedCount() + " updated, " + plan.unchangedCount()
                + " unchanged" + (dryRun ? " (a dry run: nothing was saved)" : ""));
    }

    private static String describePriceChange(PriceChange change, CatalogWriter writer) {
        return "price: row " + change.row() + ", " + change.sku() + ": "
                + describePrice(change.oldPriceCents(), change.oldSalePriceCents(), writer) + " -> "
                + describePrice(change.newPriceCents(), change.newSalePriceCents(), writer);
    }

    private static String describePrice(long priceCents, @Nullable Long salePriceCents, CatalogWriter writer) {
        return writer.formatPrice(priceCents)
                + (salePriceCents == null ? "" : " (sale " + writer.formatPrice(salePriceCents) + ")");
    }

    private <T> void printList(BoundedList<T> list, String pluralNoun, Function<T, String> formatter) {
        list.entries().stream().map(formatter).forEach(this::printOutput);
        if (list.omittedCount() > 0) {
            printOutput("and " + list.omittedCount() + " more " + pluralNoun);
        }
    }

    private void printDiagnostics(String severity, ImportDiagnostics diagnostics) {
        diagnostics.getEntries().forEach(diagnostic -> printLog(severity + ": " + diagnostic));
        if (diagnostics.getOmittedCount() > 0) {
            printLog("and " + diagnostics.getOmittedCount() + " more " + severity + "s");
        }
    }

    private void printOutput(String line) {
        spec.commandLine().getOut().println(removeControlCharacters(line));
    }

    private void printLog(String line) {
        spec.commandLine().getErr().println(removeControlCharacters(line));
    }

    /** Text from the file must not send escape sequences to the terminal. */
    private static String removeControlCharacters(String line) {
        return line.replaceAll("\\p{Cc}", " ");
    }

    /** Includes the column mapping, because another mapping gives the same contents other values. */
    private String computeSha256() throws IOException {
        try (var input = new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            input.transferTo(OutputStream.nullOutputStream());
            input.getMessageDigest().update(getColumns().getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(input.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
