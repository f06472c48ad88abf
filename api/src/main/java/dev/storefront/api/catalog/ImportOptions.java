package dev.storefront.api.catalog;

import dev.storefront.api.catalog.csv.ColumnMapping;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The options that the import route and the import command share. */
public record ImportOptions(boolean dryRun, boolean overwriteStock, Charset charset, ColumnMapping columnMapping) {
    /** Throws {@link IllegalArgumentException} if {@code stock}, {@code charset} or {@code columns} is invalid. */
    public static ImportOptions parse(
            boolean dryRun, @Nullable String stock, @Nullable String charset, @Nullable String columns) {
        if (stock != null && !stock.equals("overwrite") && !stock.equals("keep")) {
            throw new IllegalArgumentException("stock is \"" + stock + "\"; expected overwrite or keep");
        }
        return new ImportOptions(
                dryRun, "overwrite".equals(stock), parseCharset(charset), ColumnMapping.parse(columns));
    }

    private static Charset parseCharset(@Nullable String charset) {
        try {
            return charset == null ? StandardCharsets.UTF_8 : Charset.forName(charset);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "charset is \"" + charset + "\"; expected a name such as UTF-8, windows-1252 or UTF-16", e);
        }
    }
}
