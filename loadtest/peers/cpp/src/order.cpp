#include "order.hpp"

#include <simdjson.h>

#include <unordered_set>

#include "decimal.hpp"
#include "problem.hpp"

namespace {

namespace json = simdjson::ondemand;

constexpr std::size_t max_item_count = 500;
constexpr int max_depth = 100;
constexpr std::uint64_t micros_per_cent = 10'000;

[[noreturn]] void throw_json_error(simdjson::error_code code) { throw simdjson::simdjson_error(code); }

bool is_null(json::value value) {
    if (value.type() != json::json_type::null) return false;
    if (!value.is_null().value()) throw_json_error(simdjson::N_ATOM_ERROR);
    return true;
}

Decimal read_decimal(json::value value) {
    const auto decimal = parse_decimal(value.raw_json_token());
    if (!decimal) throw_json_error(simdjson::NUMBER_ERROR);
    return *decimal;
}

/// Calls `visit` with the key and value of each field that is not null.
void visit_fields(json::object object, auto visit) {
    for (json::field field : object) {
        const std::string_view key = field.unescaped_key();
        if (!is_null(field.value())) visit(key, field.value());
    }
}

/// Checks the syntax of a value that is not used: the On Demand parser validates only the values that are read.
void validate_value(json::value value, int depth = 0) {
    if (depth > max_depth) throw_json_error(simdjson::DEPTH_ERROR);
    switch (value.type().value()) {
    case json::json_type::object:
        visit_fields(value, [depth](std::string_view, json::value child) { validate_value(child, depth + 1); });
        break;
    case json::json_type::array:
        for (json::value child : value.get_array()) validate_value(child, depth + 1);
        break;
    case json::json_type::string:
        value.get_string().value();
        break;
    case json::json_type::boolean:
        value.get_bool().value();
        break;
    default:
        if (!is_null(value)) read_decimal(value);
    }
}

OrderItem read_item(json::value element) {
    OrderItem item;
    if (is_null(element)) return item;
    visit_fields(element, [&](std::string_view key, json::value value) {
        if (key == "item_id") {
            item.item_id = value.get_string().value();
        } else if (key == "sku") {
            item.sku = value.get_string().value();
        } else if (key == "quantity") {
            item.quantity = value.get_int64();
        } else if (key == "unit_price") {
            item.unit_price_micros = convert_to_micros(read_decimal(value));
        } else {
            validate_value(value);
        }
    });
    return item;
}

std::vector<OrderItem> read_items(std::string& body) try {
    thread_local json::parser parser;  // reuses its buffers
    body.reserve(body.size() + simdjson::SIMDJSON_PADDING);
    json::document document = parser.iterate(body.data(), body.size(), body.capacity());
    std::vector<OrderItem> items;
    visit_fields(document.get_object(), [&](std::string_view key, json::value value) {
        if (key == "items") {
            for (json::value element : value.get_array()) items.push_back(read_item(element));
        } else if (key == "customer_id") {
            value.get_string().value();
        } else {
            validate_value(value);
        }
    });
    if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) throw_json_error(simdjson::TAPE_ERROR);
    return items;
} catch (const simdjson::simdjson_error&) {
    throw Problem(400, "bad_json", "the body is not one JSON object with fields of the expected types");
}

void validate_items(std::span<const OrderItem> items) {
    if (items.empty() || items.size() > max_item_count) {
        throw Problem(400, "invalid_order", "items must contain 1 to " + std::to_string(max_item_count) + " entries");
    }
    std::unordered_set<std::string_view> item_ids;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const auto reject_item = [index](const std::string& reason) {
            throw Problem(400, "invalid_order", "item " + std::to_string(index) + " " + reason);
        };
        const auto& item = items[index];
        if (item.item_id.empty() || item.sku.empty() || item.quantity < 1) {
            reject_item("requires an item_id, a sku and a positive quantity");
        }
        if (!item_ids.insert(item.item_id).second) reject_item("repeats item_id " + item.item_id);
        if (!item.unit_price_micros) {
            reject_item("requires a unit_price of 0 or more, with at most 12 integer digits and 6 fraction digits");
        }
    }
}

}  // namespace

std::vector<OrderItem> parse_order(std::string& body) {
    auto items = read_items(body);
    validate_items(items);
    return items;
}

__uint128_t calculate_total_cents(std::span<const OrderItem> items) {
    // Cents and remainders are summed separately, because the sum in millionths can exceed 128 bits.
    __uint128_t cents = 0;
    __uint128_t remainder_micros = micros_per_cent / 2;
    for (const auto& item : items) {
        const auto line_micros = __uint128_t{item.unit_price_micros.value_or(0)} * item.quantity;
        cents += line_micros / micros_per_cent;
        remainder_micros += line_micros % micros_per_cent;
    }
    return cents + remainder_micros / micros_per_cent;
}
