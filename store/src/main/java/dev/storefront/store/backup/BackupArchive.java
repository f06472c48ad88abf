package dev.storefront.store.backup;

import dev.storefront.store.shop.ShopMetadata;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A backup file that is complete, has valid checksums, and has a schema version that this release can restore. */
public final class BackupArchive implements AutoCloseable {
    private final ZipFile zipFile;
    private final BackupManifest manifest;

    private BackupArchive(ZipFile zipFile) throws IOException {
        this.zipFile = zipFile;
        try {
            verifyEntry(BackupManifest.ENTRY_NAME);
            try (InputStream input = openEntry(BackupManifest.ENTRY_NAME)) {
                manifest = BackupManifest.readFrom(input);
            }
            for (BackupManifest.Table table : manifest.tables()) {
                verifyEntry(table.entryName());
            }
            if (manifest.schemaVersion() < 1 || manifest.schemaVersion() > ShopMetadata.EXPECTED_SCHEMA_VERSION) {
                throw new BackupException(zipFile.getName() + " has schema version " + manifest.schemaVersion()
                        + "; expected 1 to " + ShopMetadata.EXPECTED_SCHEMA_VERSION
                        + ". Restore it with the release that wrote it, or a later one");
            }
        } catch (IOException | RuntimeException e) {
            zipFile.close();
            throw e;
        }
    }

    /** Reads the entire file. Throws {@link BackupException} if it is not a valid backup. */
    public static BackupArchive openFile(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BackupException(file + " is not a readable file");
        }
        try {
            return new BackupArchive(new ZipFile(file.toFile()));
        } catch (IOException | IllegalArgumentException e) {
            throw new BackupException(file + " is truncated, corrupt or not a storefront backup: " + e.getMessage());
        }
    }

    public long countRows() {
        return manifest.countRows();
    }

    BackupManifest getManifest() {
        return manifest;
    }

    /** Reads fail once the thread is interrupted. */
    InputStream openEntry(String entryName) throws IOException {
        return new FilterInputStream(zipFile.getInputStream(getEntry(entryName))) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                if (Thread.interrupted()) {
                    throw new InterruptedIOException("interrupted while reading " + entryName);
                }
                return super.read(buffer, offset, length);
            }
        };
    }

    /** {@link ZipFile} does not verify checksums. */
    private void verifyEntry(String entryName) throws IOException {
        try (var input = new CheckedInputStream(openEntry(entryName), new CRC32())) {
            input.transferTo(OutputStream.nullOutputStream());
            if (input.getChecksum().getValue() != getEntry(entryName).getCrc()) {
                throw new ZipException("CRC mismatch in " + entryName);
            }
        }
    }

    private ZipEntry getEntry(String entryName) throws ZipException {
        ZipEntry entry = zipFile.getEntry(entryName);
        if (entry == null) {
            throw new ZipException("it has no entry " + entryName);
        }
        return entry;
    }

    @Override
    public void close() throws IOException {
        zipFile.close();
    }
}
