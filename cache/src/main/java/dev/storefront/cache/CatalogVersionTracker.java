package dev.storefront.cache;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Tracks the catalog version at which each invalidation key last changed, and how long that state is current. */
public final class CatalogVersionTracker {
    /** Measured from the start of a poll, so a cached value never omits a change older than this. */
    static final Duration LEASE_DURATION = Duration.ofMillis(900);

    // Invalidation keys are hashed to slots. A collision causes a reload; memory is independent of the catalog size.
    private static final int SLOT_COUNT = 1 << 15;

    /** The catalog version as of one poll of the change feed. */
    static final class VersionSnapshot {
        final String epoch;
        final long version;
        private final long minValidVersion;
        private final AtomicLongArray changeVersionBySlot;
        private final long expiresAtNanos;

        private VersionSnapshot(
                String epoch,
                long version,
                long minValidVersion,
                AtomicLongArray changeVersionBySlot,
                long expiresAtNanos) {
            this.epoch = epoch;
            this.version = version;
            this.minValidVersion = minValidVersion;
            this.changeVersionBySlot = changeVersionBySlot;
            this.expiresAtNanos = expiresAtNanos;
        }

        /**
         * {@code entryVersion} is the catalog version from <em>before</em> the value was loaded, so the value includes
         * every change up to it. The entry is valid if {@code invalidationKey} has not changed since.
         */
        boolean isValid(String invalidationKey, long entryVersion) {
            return entryVersion >= minValidVersion
                    && entryVersion >= changeVersionBySlot.get(getSlotIndex(invalidationKey));
        }
    }

    private final LongSupplier nanoClock;
    private volatile @Nullable VersionSnapshot snapshot;
    private volatile long invalidatedAtNanos;
    private String databaseEpoch = "";

    public CatalogVersionTracker(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        invalidatedAtNanos = nanoClock.getAsLong();
    }

    /** Returns the version to poll from, or 0 before the first poll. */
    public long getVersion() {
        VersionSnapshot latest = snapshot;
        return latest == null ? 0 : latest.version;
    }

    /**
     * Applies the result of a poll.
     *
     * @param changedKeys the invalidation keys that changed, or null to invalidate every key
     * @param polledAtNanos the clock value from before the poll was sent
     */
    public synchronized void advance(
            String epoch, long version, @Nullable List<String> changedKeys, long polledAtNanos) {
        long expiresAtNanos =
                polledAtNanos - invalidatedAtNanos >= 0 ? polledAtNanos + LEASE_DURATION.toNanos() : polledAtNanos;
        VersionSnapshot latest = snapshot;
        if (latest == null || !epoch.equals(databaseEpoch)) {
            databaseEpoch = epoch;
            snapshot = new VersionSnapshot(epoch, version, version, new AtomicLongArray(SLOT_COUNT), expiresAtNanos);
        } else if (version < latest.version) {
            // The version decreased within one epoch, so versions stored in Redis will be reused: change the key
            // prefix.
            snapshot = new VersionSnapshot(
                    epoch + "-" + latest.version, version, version, new AtomicLongArray(SLOT_COUNT), expiresAtNanos);
        } else {
            if (changedKeys != null) {
                changedKeys.forEach(
                        invalidationKey -> latest.changeVersionBySlot.set(getSlotIndex(invalidationKey), version));
            }
            snapshot = new VersionSnapshot(
                    latest.epoch,
                    version,
                    changedKeys == null ? version : latest.minValidVersion,
                    latest.changeVersionBySlot,
                    expiresAtNanos);
        }
    }

    /** Disables the caches until the result of a poll that starts after this call is applied. */
    public synchronized void invalidate() {
        invalidatedAtNanos = nanoClock.getAsLong();
        VersionSnapshot latest = snapshot;
        if (latest != null) {
            snapshot = new VersionSnapshot(
                    latest.epoch,
                    latest.version,
                    latest.minValidVersion,
                    latest.changeVersionBySlot,
                    invalidatedAtNanos);
        }
    }

    /** Whether the caches may serve entries. */
    public boolean isCurrent() {
        return getCurrentSnapshot() != null;
    }

    /** Returns null before the first poll, after the lease has expired, and after {@link #invalidate}. */
    @Nullable
    VersionSnapshot getCurrentSnapshot() {
        VersionSnapshot latest = snapshot;
        return latest != null && nanoClock.getAsLong() - latest.expiresAtNanos < 0 ? latest : null;
    }

    private static int getSlotIndex(String invalidationKey) {
        return (invalidationKey.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - Integer.numberOfTrailingZeros(SLOT_COUNT));
    }
}
