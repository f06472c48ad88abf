#include "decimal.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

namespace {

constexpr std::int64_t micros_exponent = 6;
constexpr std::int64_t max_micros_digit_count = 18;

bool consume_character(std::string_view& text, char expected) {
    const bool is_found = text.starts_with(expected);
    if (is_found) text.remove_prefix(1);
    return is_found;
}

std::string_view consume_digits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }));
    text.remove_prefix(digits.size());
    return digits;
}

}  // namespace

std::optional<Decimal> parse_decimal(std::string_view literal) {
    Decimal decimal;
    decimal.is_negative = consume_character(literal, '-');
    decimal.integer_digits = consume_digits(literal);
    const bool has_leading_zero = decimal.integer_digits.size() > 1 && decimal.integer_digits.starts_with('0');
    if (decimal.integer_digits.empty() || has_leading_zero) return std::nullopt;
    if (consume_character(literal, '.')) {
        decimal.fraction_digits = consume_digits(literal);
        if (decimal.fraction_digits.empty()) return std::nullopt;
    }
    if (consume_character(literal, 'e') || consume_character(literal, 'E')) {
        const bool is_exponent_negative = !consume_character(literal, '+') && consume_character(literal, '-');
        const auto digits = consume_digits(literal);
        if (digits.empty()) return std::nullopt;
        // from_chars leaves this value unchanged on overflow, and it is also out of range for a price.
        auto magnitude = std::numeric_limits<std::int32_t>::max();
        std::from_chars(digits.begin(), digits.end(), magnitude);
        decimal.exponent = is_exponent_negative ? -magnitude : magnitude;
    }
    if (literal.find_first_not_of(" \t\r\n") != std::string_view::npos) return std::nullopt;
    return decimal;
}

std::optional<std::uint64_t> convert_to_micros(const Decimal& price) {
    const auto digits = std::string(price.integer_digits).append(price.fraction_digits);
    const auto first_index = digits.find_first_not_of('0');
    if (first_index == std::string::npos) return 0;
    const auto significand =
        std::string_view(digits).substr(first_index, digits.find_last_not_of('0') + 1 - first_index);
    const auto micros_digit_count =
        std::ssize(price.integer_digits) - static_cast<std::int64_t>(first_index) + price.exponent + micros_exponent;
    if (price.is_negative || micros_digit_count < std::ssize(significand) ||
        micros_digit_count > max_micros_digit_count) {
        return std::nullopt;
    }
    std::uint64_t micros = 0;
    for (std::int64_t index = 0; index < micros_digit_count; ++index) {
        micros = micros * 10 + (index < std::ssize(significand) ? significand[index] - '0' : 0);
    }
    return micros;
}
