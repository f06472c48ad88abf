#include "warehouse.hpp"

#include <absl/synchronization/mutex.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <thread>

#include "warehouse.grpc.pb.h"

namespace {

namespace proto = storefront::warehouse;

struct Call {
    Warehouse::Callback callback;
    grpc::ClientContext context;
    proto::ReserveReply reply;
    grpc::Status status;
};

std::shared_ptr<grpc::Channel> create_channel(const std::string& address) {
    // Debian's Abseil enables this debugging aid, which updates a global graph for each lock acquisition.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_MINIMAL_STACK, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_DEADLINE_CHECKS, 1);  // the minimal stack omits them by default
    arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_CHANNELZ, 0);
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
    arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
    return grpc::CreateCustomChannel("dns:///" + address, grpc::InsecureChannelCredentials(), arguments);
}

Reservation convert_result(const Call& call) {
    using enum Reservation::Status;
    if (call.status.error_code() == grpc::DEADLINE_EXCEEDED) return {.status = timed_out};
    if (!call.status.ok()) return {.status = failed};
    return {.status = call.reply.reserved() ? confirmed : out_of_stock,
            .available_quantity = call.reply.available_qty()};
}

void poll_completions(grpc::CompletionQueue& queue) {
    void* tag = nullptr;
    for (bool is_ok = false; queue.Next(&tag, &is_ok);) {
        const std::unique_ptr<Call> call(static_cast<Call*>(tag));
        call->callback(convert_result(*call));
    }
}

}  // namespace

struct Warehouse::Client {
    explicit Client(const std::string& address) : stub(create_channel(address)) {}

    proto::Warehouse::Stub stub;
    grpc::CompletionQueue queue;
    // gRPC serializes the reads of one connection, so more pollers would only add context switches.
    std::jthread poller{poll_completions, std::ref(queue)};
};

Warehouse::Warehouse(const std::string& address) : client_(std::make_unique<Client>(address)) {}

Warehouse::~Warehouse() { client_->queue.Shutdown(); }

void Warehouse::reserve_item(const std::string& order_id, const OrderItem& item, Deadline deadline, Callback callback) {
    proto::ReserveRequest request;
    request.set_order_id(order_id);
    request.set_item_id(item.item_id);
    request.set_sku(item.sku);
    request.set_quantity(item.quantity);

    auto* call = new Call;  // deleted by poll_completions
    call->callback = std::move(callback);
    call->context.set_deadline(deadline);
    // The reader is allocated in the call's arena, which the poller may free as soon as Finish has been called.
    auto* reader = client_->stub.AsyncReserve(&call->context, request, &client_->queue).release();
    reader->Finish(&call->reply, &call->status, call);
}
