// The asynchronous gRPC client. gRPC's headers stay out of this one, which reduces compile time.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "order.hpp"

struct Reservation {
    enum class Status : std::uint8_t { confirmed, out_of_stock, failed, timed_out };

    Status status = Status::failed;
    std::int64_t available_quantity = 0;
};

class Warehouse {
public:
    using Callback = std::move_only_function<void(Reservation)>;
    using Deadline = std::chrono::system_clock::time_point;

    explicit Warehouse(const std::string& address);
    ~Warehouse();

    /// Starts one unary call. `callback` runs on the thread that polls the completion queue.
    void reserve_item(const std::string& order_id, const OrderItem& item, Deadline deadline, Callback callback);

private:
    struct Client;
    std::unique_ptr<Client> client_;
};
