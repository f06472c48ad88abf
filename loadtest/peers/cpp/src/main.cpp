// The C++ peer: /health and /v1/processorder on Boost.Beast and gRPC.
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

#include "server.hpp"
#include "warehouse.hpp"

namespace {

std::string read_variable(const char* name, const char* default_value) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : default_value;
}

template <typename Number>
Number read_positive(const char* name, const char* default_value, int max_value) {
    const auto text = read_variable(name, default_value);
    Number number = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr == end && number > 0 && number <= max_value) return number;
    throw std::runtime_error(std::string(name) + " is \"" + text + "\"; expected a positive number up to " +
                             std::to_string(max_value));
}

}  // namespace

int main() try {
    const auto port = read_positive<std::uint16_t>("PORT", "8080", 65535);
    const auto thread_count = static_cast<std::size_t>(std::ceil(read_positive<double>("SVC_CPUS", "2", 1024)));
    const auto inventory_url = read_variable("INVENTORY_URL", "");
    const auto warehouse = inventory_url.empty() ? nullptr : std::make_unique<Warehouse>(inventory_url);
    run_server(read_variable("HOST", "127.0.0.1"), port, thread_count, warehouse.get());
} catch (const std::exception& error) {
    std::cerr << "cpp peer: " << error.what() << '\n';
    return EXIT_FAILURE;
}
