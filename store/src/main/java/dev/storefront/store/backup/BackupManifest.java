package dev.storefront.store.backup;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The index of a backup archive. Its keys and entry names are a file format. */
record BackupManifest(int schemaVersion, List<Table> tables, List<Sequence> sequences) {
    static final String ENTRY_NAME = "manifest.properties";
    private static final String FORMAT = "storefront-backup-1";

    /** {@code entryName} is the archive entry with the rows, in the text format of {@code COPY}. */
    record Table(TableDefinition definition, String entryName, TableChecksum checksum) {}

    record Sequence(String name, long lastValue, boolean called) {}

    /** {@code crcSum} is the sum of the rows' CRC-32 values, so it does not depend on their order. */
    record TableChecksum(long rowCount, long crcSum) {}

    long countRows() {
        return tables.stream().mapToLong(table -> table.checksum().rowCount()).sum();
    }

    void writeTo(OutputStream output) throws IOException {
        var properties = new Properties();
        properties.setProperty("format", FORMAT);
        properties.setProperty("schema_version", Integer.toString(schemaVersion));
        writeList(properties, "tables", tables, (key, table) -> {
            properties.setProperty(key + "name", table.definition().name());
            properties.setProperty(key + "entry", table.entryName());
            properties.setProperty(
                    key + "row_count", Long.toString(table.checksum().rowCount()));
            properties.setProperty(
                    key + "crc_sum", Long.toString(table.checksum().crcSum()));
            writeList(properties, key + "columns", table.definition().columns(), (columnKey, column) -> {
                properties.setProperty(columnKey + "name", column.name());
                properties.setProperty(columnKey + "type", column.type());
            });
        });
        writeList(properties, "sequences", sequences, (key, sequence) -> {
            properties.setProperty(key + "name", sequence.name());
            properties.setProperty(key + "last_value", Long.toString(sequence.lastValue()));
            properties.setProperty(key + "is_called", Boolean.toString(sequence.called()));
        });
        properties.store(output, null);
    }

    /** Throws {@link IllegalArgumentException} if {@code input} is not a manifest. */
    static BackupManifest readFrom(InputStream input) throws IOException {
        var properties = new Properties();
        properties.load(input);
        String format = getValue(properties, "format");
        if (!format.equals(FORMAT)) {
            throw new IllegalArgumentException("its format is " + format + "; expected " + FORMAT);
        }
        return new BackupManifest(
                Integer.parseInt(getValue(properties, "schema_version")),
                readList(properties, "tables", key -> readTable(properties, key)),
                readList(
                        properties,
                        "sequences",
                        key -> new Sequence(
                                getValue(properties, key + "name"),
                                Long.parseLong(getValue(properties, key + "last_value")),
                                Boolean.parseBoolean(getValue(properties, key + "is_called")))));
    }

    private static Table readTable(Properties properties, String key) {
        List<TableDefinition.Column> columns = readList(
                properties,
                key + "columns",
                columnKey -> new TableDefinition.Column(
                        getValue(properties, columnKey + "name"), getValue(properties, columnKey + "type")));
        return new Table(
                new TableDefinition(getValue(properties, key + "name"), columns),
                getValue(properties, key + "entry"),
                new TableChecksum(
                        Long.parseLong(getValue(properties, key + "row_count")),
                        Long.parseLong(getValue(properties, key + "crc_sum"))));
    }

    private static <T> void writeList(Properties properties, String key, List<T> items, BiConsumer<String, T> writer) {
        properties.setProperty(key + ".count", Integer.toString(items.size()));
        for (int i = 0; i < items.size(); i++) {
            writer.accept(key + "." + i + ".", items.get(i));
        }
    }

    private static <T> List<T> readList(Properties properties, String key, Function<String, T> reader) {
        return IntStream.range(0, Integer.parseInt(getValue(properties, key + ".count")))
                .mapToObj(index -> reader.apply(key + "." + index + "."))
                .toList();
    }

    private static String getValue(Properties properties, String key) {
        String value = properties.getProperty(key);
        if (value == null) {
            throw new IllegalArgumentException("its manifest has no " + key);
        }
        return value;
    }
}
