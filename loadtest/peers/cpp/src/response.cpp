#include "response.hpp"

#include <algorithm>
#include <chrono>
#include <format>
#include <iterator>

namespace {

using enum Reservation::Status;

constexpr std::size_t initial_capacity_bytes = 512;

std::string escape_json(std::string_view text) {
    constexpr std::string_view special_characters = "\"\\\b\f\n\r\t";
    constexpr std::string_view escape_characters = "\"\\bfnrt";
    std::string escaped;
    escaped.reserve(text.size());
    for (const unsigned char byte : text) {
        const auto character = static_cast<char>(byte);
        if (byte >= ' ' && byte != '"' && byte != '\\') {
            escaped += character;
        } else if (const auto index = special_characters.find(character); index != std::string_view::npos) {
            escaped += {'\\', escape_characters[index]};
        } else {
            escaped += std::format("\\u{:04x}", byte);
        }
    }
    return escaped;
}

bool is_confirmed(const Reservation& reservation) { return reservation.status == confirmed; }

std::string_view get_order_status(std::size_t item_count, std::span<const Reservation> reservations) {
    if (reservations.size() < item_count) return "TIMED_OUT";
    return std::ranges::all_of(reservations, is_confirmed) ? "CONFIRMED" : "PARTIALLY_CONFIRMED";
}

std::string_view get_status_fields(const Reservation& reservation) {
    switch (reservation.status) {
    case confirmed:
        return R"("reserved":true,"status":"CONFIRMED")";
    case out_of_stock:
        return R"("reserved":false,"status":"OUT_OF_STOCK")";
    default:
        return R"("reserved":false,"status":"PROCESSING_ERROR","error":"warehouse unavailable")";
    }
}

}  // namespace

std::string encode_order(std::string_view order_id, std::span<const OrderItem> items,
                         std::span<const Reservation> reservations) {
    const auto total_cents = calculate_total_cents(items);
    const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
    std::string json;
    json.reserve(initial_capacity_bytes);
    std::format_to(std::back_inserter(json),
                   R"({{"order_id":"{}","status":"{}","total_amount":{}.{:02},"processed_at":"{:%FT%T}Z",)"
                   R"("confirmed_items":[)",
                   escape_json(order_id), get_order_status(items.size(), reservations), total_cents / 100,
                   total_cents % 100, now);
    for (std::size_t index = 0; index < reservations.size(); ++index) {
        std::format_to(std::back_inserter(json), R"({}{{"item_id":"{}","sku":"{}","available_qty":{},{}}})",
                       index == 0 ? "" : ",", escape_json(items[index].item_id), escape_json(items[index].sku),
                       reservations[index].available_quantity, get_status_fields(reservations[index]));
    }
    json += "]}";
    return json;
}

std::string encode_problem(std::string_view title, const Problem& problem) {
    return std::format(R"({{"title":"{}","status":{},"detail":"{}","code":"{}"}})", title, problem.status,
                       escape_json(problem.what()), problem.code);
}
