#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

/// An error that is returned to the client as an RFC 9457 document. `code` must be a string literal.
struct Problem : std::runtime_error {
    Problem(unsigned status, std::string_view code, const std::string& detail)
        : std::runtime_error(detail), status(status), code(code) {}

    unsigned status;
    std::string_view code;
};
