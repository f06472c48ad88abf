package dev.storefront.mock;

import dev.storefront.warehouse.proto.ReserveReply;
import dev.storefront.warehouse.proto.ReserveRequest;
import dev.storefront.warehouse.proto.WarehouseGrpc;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The gRPC warehouse. Injected latency delays the response but not the reservation, which exercises retries. */
final class WarehouseService extends WarehouseGrpc.WarehouseImplBase {
    private static final Map<String, Long> INITIAL_STOCK = Map.of("SKU-001", 100L, "SKU-002", 50L, "SKU-003", 25L);
    private static final int MAX_CACHED_RESPONSES = 10_000;

    private record ItemKey(String orderId, String itemId) {}

    private final FaultInjector faultInjector;
    private final ScheduledExecutorService eventLoop;
    private final Map<String, Long> stock = new HashMap<>(INITIAL_STOCK);
    private final Map<ItemKey, ReserveReply> reservations = new LruMap<>(MAX_CACHED_RESPONSES);
    private final Map<ItemKey, ReserveReply> rejections = new LruMap<>(MAX_CACHED_RESPONSES);
    private long requestCount;

    WarehouseService(FaultInjector faultInjector, ScheduledExecutorService eventLoop) {
        this.faultInjector = faultInjector;
        this.eventLoop = eventLoop;
    }

    long getRequestCount() {
        return requestCount;
    }

    void reset() {
        stock.putAll(INITIAL_STOCK);
        reservations.clear();
        rejections.clear();
    }

    @Override
    public void reserve(ReserveRequest request, StreamObserver<ReserveReply> responseObserver) {
        requestCount++;
        Runnable sendResponse;
        if (faultInjector.getFaults().shouldFailRequest()) {
            sendResponse = createErrorSender(responseObserver, Status.UNAVAILABLE.withDescription("injected fault"));
        } else if (request.getQuantity() <= 0) {
            sendResponse = createErrorSender(
                    responseObserver, Status.INVALID_ARGUMENT.withDescription("quantity must be 1 or more"));
        } else {
            ReserveReply response = reserveIdempotently(request);
            sendResponse = () -> {
                responseObserver.onNext(response);
                responseObserver.onCompleted();
            };
        }
        long delayMicros = faultInjector.getInjectedDelayMicros();
        if (delayMicros == 0) {
            sendResponse.run();
        } else {
            Future<?> timer = eventLoop.schedule(sendResponse, delayMicros, TimeUnit.MICROSECONDS);
            ((ServerCallStreamObserver<?>) responseObserver).setOnCancelHandler(() -> timer.cancel(false));
        }
    }

    private static Runnable createErrorSender(StreamObserver<?> responseObserver, Status status) {
        return () -> responseObserver.onError(status.asRuntimeException());
    }

    /** Rejections have a separate map, so that they cannot evict a reservation. */
    private ReserveReply reserveIdempotently(ReserveRequest request) {
        ItemKey key = new ItemKey(request.getOrderId(), request.getItemId());
        ReserveReply previousResponse = reservations.getOrDefault(key, rejections.get(key));
        if (previousResponse != null) {
            return previousResponse;
        }
        Long availableQuantity = stock.get(request.getSku());
        if (availableQuantity == null) {
            return ReserveReply.getDefaultInstance();
        }
        boolean sufficient = availableQuantity >= request.getQuantity();
        if (sufficient) {
            stock.put(request.getSku(), availableQuantity - request.getQuantity());
        }
        ReserveReply response = ReserveReply.newBuilder()
                .setReserved(sufficient)
                .setAvailableQty(sufficient ? request.getQuantity() : availableQuantity)
                .build();
        (sufficient ? reservations : rejections).put(key, response);
        return response;
    }
}
