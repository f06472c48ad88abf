// Exact decimal numbers from JSON literals.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

struct Decimal {
    bool is_negative = false;
    std::string_view integer_digits;
    std::string_view fraction_digits;
    std::int64_t exponent = 0;
};

/// Returns nullopt unless `literal` is a JSON number, optionally followed by white space.
std::optional<Decimal> parse_decimal(std::string_view literal);

/// Returns `price` in millionths, if it is 0 or more with at most 12 integer digits and 6 fraction digits.
std::optional<std::uint64_t> convert_to_micros(const Decimal& price);
