package dev.storefront.api.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storefront.api.catalog.csv.CatalogWriter;
import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.shop.ShopSettingsService;
import dev.storefront.store.DatabaseUrl;
import dev.storefront.store.changefeed.CatalogChangeListener;
import dev.storefront.store.shop.ShopSettingsResolver;
import dev.storefront.store.transfer.CatalogCursor;
import dev.storefront.store.transfer.CatalogRow;
import dev.storefront.store.transfer.ImportMode;
import dev.storefront.store.transfer.ImportRejectedException;
import dev.storefront.store.transfer.ImportTransaction;
import dev.storefront.store.transfer.TaxInclusionUnstatedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.stereotype.Service;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Imports and exports catalog files with blocking JDBC on virtual threads, a few chunks in memory at a time. */
@Service
class CatalogTransferService {
    private static final int READ_AHEAD_CHUNKS = 16;
    private static final int EXPORT_CHUNK_BYTES = 64 * 1024;
    private static final Executor VIRTUAL_THREADS = Thread.ofVirtual().name("catalog-transfer")::start;

    private final DatabaseUrl databaseUrl;
    private final ShopSettingsService shop;
    private final CatalogChangeListener changeListener;

    CatalogTransferService(DatabaseUrl databaseUrl, ShopSettingsService shop, CatalogChangeListener changeListener) {
        this.databaseUrl = databaseUrl;
        this.shop = shop;
        this.changeListener = changeListener;
    }

    /** An incomplete {@code file} imports nothing. Once it is complete, cancellation does not stop the import. */
    Mono<ImportResult> importCatalog(Flux<DataBuffer> file, ImportOptions options) {
        return Mono.fromFuture(
                        () -> CompletableFuture.supplyAsync(() -> runImport(file, options), VIRTUAL_THREADS), true)
                .onErrorMap(CatalogTransferService::translateError);
    }

    Flux<DataBuffer> exportCatalog() {
        return Flux.from(DataBufferUtils.outputStreamPublisher(
                        this::runExport, DefaultDataBufferFactory.sharedInstance, VIRTUAL_THREADS, EXPORT_CHUNK_BYTES))
                .onErrorMap(CatalogTransferService::translateError);
    }

    private ImportResult runImport(Flux<DataBuffer> file, ImportOptions options) {
        try (InputStream input = DataBufferUtils.subscriberInputStream(file, READ_AHEAD_CHUNKS)) {
            try (ImportTransaction transaction = new ImportTransaction(
                    databaseUrl,
                    ShopSettingsResolver.NOTHING_STATED,
                    () -> changeListener.onCatalogChanged().block())) {
                ImportResult result =
                        new CatalogImporter(options, _ -> {}).importFile(input, transaction, ImportMode.EXPLICIT);
                if (!result.errors().isEmpty()) {
                    throw new InvalidCatalogException(result.errors());
                }
                return result;
            } finally {
                discardRemainingInput(input);
            }
        } catch (IOException | SQLException e) {
            throw Exceptions.propagate(e);
        }
    }

    /** Many clients report a broken connection instead of a response that arrives before their upload ends. */
    private static void discardRemainingInput(InputStream input) {
        try {
            input.transferTo(OutputStream.nullOutputStream());
        } catch (IOException | RuntimeException _) {
            // The import has already reported this failure, or has a more specific one to report.
        }
    }

    private void runExport(OutputStream output) {
        try (CatalogCursor cursor = new CatalogCursor(databaseUrl)) {
            CatalogWriter writer = new CatalogWriter(
                    Objects.requireNonNull(shop.loadSettings().block()).currency());
            output.write(CatalogWriter.HEADER.getBytes(UTF_8));
            for (CatalogRow row = cursor.readNext(); row != null; row = cursor.readNext()) {
                output.write(writer.formatRow(row).getBytes(UTF_8));
            }
        } catch (IOException | SQLException e) {
            throw Exceptions.propagate(e);
        }
    }

    private static Throwable translateError(Throwable thrown) {
        return switch (Exceptions.unwrap(thrown)) {
            case TaxInclusionUnstatedException unstated ->
                new DomainException(
                        ErrorCode.INVALID_STATE,
                        unstated.describeRemedy(
                                "run this with the shop's DATABASE_URL (for 'make run': source DATA_DIR/env), then import again",
                                "PRICES_INCLUDE_TAX=true bin/storefront configure"));
            case ImportRejectedException rejected ->
                new DomainException(
                        rejected.getReason() == ImportRejectedException.Reason.CONCURRENT_WRITE
                                ? ErrorCode.REQUEST_IN_PROGRESS
                                : ErrorCode.INVALID_STATE,
                        String.valueOf(rejected.getMessage()));
            // SQLSTATE classes 22, 23 and 42 are errors in the statement, which a retry would repeat.
            case SQLException failure
            when !String.valueOf(failure.getSQLState()).matches("(22|23|42).*") ->
                new DomainException(
                        ErrorCode.UNAVAILABLE, "The database did not complete the transfer; retry later", failure);
            case Throwable other -> other;
        };
    }
}
