// The request body of POST /v1/processorder.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

struct OrderItem {
    std::string item_id;
    std::string sku;
    std::int64_t quantity = 0;
    std::optional<std::uint64_t> unit_price_micros = 0;  // nullopt if the price is out of range
};

/// Returns the validated items, or throws a Problem. Increases the capacity of `body` by the parser's padding.
std::vector<OrderItem> parse_order(std::string& body);

/// Returns the exact sum of validated items in cents, rounded half up.
__uint128_t calculate_total_cents(std::span<const OrderItem> items);
