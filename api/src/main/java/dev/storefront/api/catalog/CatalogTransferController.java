package dev.storefront.api.catalog;

import dev.storefront.api.error.DomainException;
import dev.storefront.api.error.ErrorCode;
import dev.storefront.api.web.RequestContent;
import dev.storefront.api.web.RequestParameters;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

@RestController
class CatalogTransferController {
    private static final int MAX_FILE_MEBIBYTES = 200;

    private final CatalogTransferService transfers;

    CatalogTransferController(CatalogTransferService transfers) {
        this.transfers = transfers;
    }

    @PostMapping("/admin/catalog/import")
    Mono<ImportReport> importCatalog(
            @RequestParam("dry_run") @Nullable String dryRun,
            @RequestParam @Nullable String stock,
            @RequestParam @Nullable String charset,
            @RequestParam @Nullable String columns,
            RequestContent file) {
        return transfers
                .importCatalog(file.streamChunks(MAX_FILE_MEBIBYTES), parseOptions(dryRun, stock, charset, columns))
                .map(ImportReport::fromResult);
    }

    /** WebFlux sends the status with the first chunk. A later failure closes the connection in mid-response. */
    @GetMapping("/admin/catalog/export")
    ResponseEntity<Flux<DataBuffer>> exportCatalog() {
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_TYPE, "text/csv; charset=utf-8")
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"catalog.csv\"")
                .body(transfers.exportCatalog());
    }

    private static ImportOptions parseOptions(
            @Nullable String dryRun, @Nullable String stock, @Nullable String charset, @Nullable String columns) {
        if (dryRun != null && !dryRun.matches("(?i)true|false|1|0|")) {
            throw RequestParameters.invalid("dry_run", dryRun, "true or false");
        }
        try {
            return ImportOptions.parse(
                    dryRun != null && dryRun.matches("(?i)true|1"),
                    RequestParameters.emptyToNull(stock),
                    RequestParameters.emptyToNull(charset),
                    columns);
        } catch (IllegalArgumentException e) {
            throw new DomainException(ErrorCode.INVALID_QUERY, String.valueOf(e.getMessage()));
        }
    }
}
