package dev.storefront.api.catalog.csv;

import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Iterator;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the header and rows of a CSV file, detecting its delimiter. Throws {@link InvalidCellException} for an error
 * that prevents further parsing.
 */
final class CsvTableReader {
    private static final int PREFIX_LENGTH = 64 * 1024;
    private static final int MAX_ROWS_BEFORE_HEADER = 50;
    private static final int MAX_ROW_LENGTH = 2_000_000;
    private static final int MAX_COLUMN_COUNT = 5_000;

    // Replaces undecodable bytes, so that the error can name their cell. Postgres also rejects NUL in text.
    private static final String DECODING_ERROR_MARKER = "\0";

    final CsvHeader header;
    final boolean commaSeparated;
    private final Charset charset;
    private final Iterator<CSVRecord> records;
    private long rowNumber;
    private int rowLength;

    CsvTableReader(InputStream input, Charset charset, ColumnMapping mapping) throws IOException {
        this.charset = charset;
        var decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(DECODING_ERROR_MARKER);
        var reader = new PushbackReader(new InputStreamReader(input, decoder), PREFIX_LENGTH);
        char[] buffer = new char[PREFIX_LENGTH];
        String prefix = new String(buffer, 0, IOUtils.read(reader, buffer)).replaceFirst("^([\\s\\h]*)\uFEFF", "$1");
        reader.unread(prefix.toCharArray());

        CSVFormat format = detectCsvFormat(prefix, mapping);
        commaSeparated = format.getDelimiterString().equals(",");
        records = format.parse(limitRowLength(reader)).iterator();
        CsvHeader candidate;
        do {
            String[] cells = readNextCells();
            candidate = new CsvHeader(rowNumber, cells == null ? new String[0] : cells, mapping);
            if (String.join("", candidate.labels).contains(DECODING_ERROR_MARKER)) {
                throw createEncodingError(rowNumber, "");
            }
        } while (!candidate.isCatalogHeader() && rowNumber <= MAX_ROWS_BEFORE_HEADER);
        header = candidate;
        header.requireDistinctColumns();
    }

    /** Selects the first delimiter with which {@code prefix} contains a catalog header. */
    private CSVFormat detectCsvFormat(String prefix, ColumnMapping mapping) throws IOException {
        CsvHeader widestRow = new CsvHeader(1, new String[0], mapping);
        for (char delimiter : new char[] {',', ';', '\t', '|'}) {
            CSVFormat format = CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(delimiter)
                    .setIgnoreSurroundingSpaces(true)
                    .get();
            try (var parser = format.builder()
                    .setTrailingData(true)
                    .setLenientEof(true)
                    .get()
                    .parse(new StringReader(prefix))) {
                for (CSVRecord row :
                        parser.stream().limit(MAX_ROWS_BEFORE_HEADER).toList()) {
                    CsvHeader candidate = new CsvHeader(row.getRecordNumber(), row.values(), mapping);
                    if (candidate.isCatalogHeader()) {
                        return format;
                    }
                    // A data row may have more values than the header, if one is split by another delimiter.
                    if (candidate.countLabels() > widestRow.countLabels()
                            && (widestRow.countLabels() < 2
                                    || candidate.rowNumber <= widestRow.rowNumber
                                    || candidate.countLabels() > 2 * widestRow.countLabels())) {
                        widestRow = candidate;
                    }
                }
            }
        }
        if (prefix.lines().limit(1).anyMatch(line -> line.contains(DECODING_ERROR_MARKER))) {
            throw createEncodingError(1, "");
        }
        throw new InvalidCellException(
                widestRow.rowNumber, "", prefix.isBlank() ? "The file is empty" : widestRow.describeMismatch());
    }

    /** Returns the next non-blank row, or null at the end of the file. */
    @Nullable
    CsvRow readNextRow() throws IOException {
        for (String[] cells = readNextCells(); cells != null; cells = readNextCells()) {
            boolean blank = true;
            for (int columnIndex = 0; columnIndex < cells.length; columnIndex++) {
                if (cells[columnIndex].contains(DECODING_ERROR_MARKER)) {
                    throw createEncodingError(rowNumber, header.getLabel(columnIndex));
                }
                blank = blank && CellEscaper.trimWhitespace(cells[columnIndex]).isEmpty();
            }
            if (!blank) {
                return new CsvRow(rowNumber, header, cells);
            }
        }
        return null;
    }

    private String @Nullable [] readNextCells() throws IOException {
        rowNumber++;
        rowLength = 0;
        try {
            String[] cells = records.hasNext() ? records.next().values() : null;
            if (cells != null && cells.length > MAX_COLUMN_COUNT) {
                throw new InvalidCellException(rowNumber, "", "The row has more than 5,000 columns");
            }
            return cells;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new InvalidCellException(
                        rowNumber,
                        "",
                        "A quoted cell is not closed, or text follows its closing quote; escape a quote inside a cell as \"\"");
            }
            throw e.getCause();
        }
    }

    /** Without a limit, an unclosed quote would buffer the rest of the file in memory. */
    private Reader limitRowLength(Reader reader) {
        return new FilterReader(reader) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                if (rowLength > MAX_ROW_LENGTH) {
                    throw new InvalidCellException(
                            rowNumber, "", "The row is longer than 2,000,000 characters; check for an unclosed quote");
                }
                int readCount = super.read(buffer, offset, length);
                rowLength += readCount;
                return readCount;
            }
        };
    }

    private InvalidCellException createEncodingError(long errorRowNumber, String columnLabel) {
        return new InvalidCellException(
                errorRowNumber,
                columnLabel,
                "The input is not " + charset.name()
                        + " text, or it contains a NUL character. Save the file as CSV UTF-8, or specify its charset, such as"
                        + " windows-1252 or UTF-16");
    }
}
