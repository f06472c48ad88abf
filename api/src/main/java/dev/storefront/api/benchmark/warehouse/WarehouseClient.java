package dev.storefront.api.benchmark.warehouse;

import dev.storefront.api.benchmark.warehouse.Reservation.ItemStatus;
import dev.storefront.api.eventloop.EventLoops;
import dev.storefront.warehouse.proto.ReserveReply;
import dev.storefront.warehouse.proto.ReserveRequest;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;

/** Reserves an order's items one after another, all within one deadline. */
@Service
@ConditionalOnProperty(WarehouseProperties.ADDRESS_PROPERTY)
final class WarehouseClient implements AutoCloseable {
    private static final long DEADLINE_MS = 1500;

    private final List<WarehouseChannel> channels = new CopyOnWriteArrayList<>();
    private final Mono<Void> initialization;

    WarehouseClient(WarehouseProperties properties, EventLoops loops) {
        // Deferred to the first order, and run outside the event loops, because it loads about 400 gRPC classes.
        initialization = Mono.<Void>fromRunnable(() -> loops.getGroup()
                        .forEach(loop -> channels.add(new WarehouseChannel(properties.address(), (EventLoop) loop))))
                .subscribeOn(Schedulers.boundedElastic())
                .cache();
    }

    /**
     * One result for each item, or fewer if the deadline passed. Cancellation does not stop the order: the
     * deadline bounds it, and a retry with the same id gets the same results.
     */
    Mono<List<Reservation>> reserveItems(String orderId, List<WarehouseOrder.Item> items) {
        return initialization.then(
                Mono.create(sink -> new ReservationSequence(selectChannel(), orderId, items, sink).reserveNext()));
    }

    private WarehouseChannel selectChannel() {
        for (WarehouseChannel channel : channels) {
            if (channel.isOnCurrentThread()) {
                return channel;
            }
        }
        return channels.getFirst();
    }

    @Override
    public void close() {
        channels.forEach(WarehouseChannel::close);
    }

    private static final class ReservationSequence extends ClientCall.Listener<ReserveReply> {
        private final CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(DEADLINE_MS, TimeUnit.MILLISECONDS);
        private final WarehouseChannel channel;
        private final String orderId;
        private final List<WarehouseOrder.Item> items;
        private final MonoSink<List<Reservation>> sink;
        private final List<Reservation> reservations;
        private Reservation currentReservation = Reservation.FAILED;

        ReservationSequence(
                WarehouseChannel channel,
                String orderId,
                List<WarehouseOrder.Item> items,
                MonoSink<List<Reservation>> sink) {
            this.channel = channel;
            this.orderId = orderId;
            this.items = items;
            this.sink = sink;
            reservations = new ArrayList<>(items.size());
        }

        void reserveNext() {
            WarehouseOrder.Item item = items.get(reservations.size());
            currentReservation = Reservation.FAILED;
            ClientCall<ReserveRequest, ReserveReply> call = channel.newCall(options);
            call.start(this, new Metadata());
            call.request(1);
            call.sendMessage(ReserveRequest.newBuilder()
                    .setOrderId(orderId)
                    .setItemId(item.itemId())
                    .setSku(item.sku())
                    .setQuantity(item.quantity())
                    .build());
            call.halfClose();
        }

        @Override
        public void onMessage(ReserveReply reply) {
            currentReservation = new Reservation(
                    reply.getReserved() ? ItemStatus.CONFIRMED : ItemStatus.OUT_OF_STOCK, reply.getAvailableQty());
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            if (status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
                sink.success(reservations);
                return;
            }
            reservations.add(status.isOk() ? currentReservation : Reservation.FAILED);
            if (reservations.size() == items.size()) {
                sink.success(reservations);
            } else if (status.isOk()) {
                reserveNext();
            } else {
                // With the warehouse down a call fails as it starts, and 500 of them must not nest on the stack.
                channel.executeLater(this::reserveNext);
            }
        }
    }
}
