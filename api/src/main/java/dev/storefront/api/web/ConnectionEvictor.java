package dev.storefront.api.web;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Bounds what slow and idle clients can hold, by closing the connections that have made no progress for longest. Closing
 * the oldest instead of rejecting the newest keeps the server available to clients that behave normally.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing depends on the result of a close here.
final class ConnectionEvictor {
    private record Candidate(ConnectionMemoryHandler connection, long age) {}

    private final int maxConnections;
    private final long maxRetainedBytes;
    private final Map<ConnectionMemoryHandler, Long> retainedBytesByConnection = new HashMap<>();
    private long totalRetainedBytes;

    ConnectionEvictor(int maxConnections, long maxRetainedBytes) {
        this.maxConnections = maxConnections;
        this.maxRetainedBytes = maxRetainedBytes;
    }

    synchronized void addConnection(ConnectionMemoryHandler connection) {
        if (retainedBytesByConnection.size() >= maxConnections) {
            // In batches, so that the cost of sorting is spread over many new connections.
            sortByAge(_ -> true, ConnectionMemoryHandler::getIdleRank)
                    .limit(1 + maxConnections / 20)
                    .forEach(this::evictConnection);
        }
        retainedBytesByConnection.put(connection, 0L);
    }

    synchronized void removeConnection(ConnectionMemoryHandler connection) {
        totalRetainedBytes -= Objects.requireNonNullElse(retainedBytesByConnection.remove(connection), 0L);
    }

    synchronized void updateRetainedBytes(ConnectionMemoryHandler connection, long retainedBytes) {
        Long previousBytes = retainedBytesByConnection.replace(connection, retainedBytes);
        totalRetainedBytes += previousBytes == null ? 0 : retainedBytes - previousBytes;
        if (totalRetainedBytes <= maxRetainedBytes) {
            return;
        }
        // A response that has been sent since the last update no longer counts.
        retainedBytesByConnection.replaceAll((other, _) -> other.estimateRetainedBytes());
        totalRetainedBytes = retainedBytesByConnection.values().stream()
                .mapToLong(Long::longValue)
                .sum();
        long now = System.nanoTime();
        Iterator<ConnectionMemoryHandler> oldestFirst = sortByAge(
                        bytes -> bytes > 0, other -> now - other.getProgressNanos())
                .iterator();
        while (totalRetainedBytes > maxRetainedBytes / 4 * 3 && oldestFirst.hasNext()) {
            evictConnection(oldestFirst.next());
        }
    }

    /** Each age is read once, because other event loops change it during the sort. */
    private Stream<ConnectionMemoryHandler> sortByAge(
            LongPredicate retainedBytesFilter, ToLongFunction<ConnectionMemoryHandler> age) {
        List<Candidate> candidates = retainedBytesByConnection.entrySet().stream()
                .filter(entry -> retainedBytesFilter.test(entry.getValue()))
                .map(entry -> new Candidate(entry.getKey(), age.applyAsLong(entry.getKey())))
                .toList();
        return candidates.stream()
                .sorted(Comparator.comparingLong(Candidate::age).reversed())
                .map(Candidate::connection);
    }

    private void evictConnection(ConnectionMemoryHandler connection) {
        removeConnection(connection);
        connection.closeConnection();
    }
}
