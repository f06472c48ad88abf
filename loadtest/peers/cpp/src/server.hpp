// The HTTP server.
#pragma once

#include <cstdint>
#include <string>

#include "warehouse.hpp"

/// Serves on `thread_count` event loops, and exits the process on SIGTERM. Throws if it cannot listen.
/// `warehouse` is null without INVENTORY_URL.
[[noreturn]] void run_server(const std::string& host, std::uint16_t port, std::size_t thread_count,
                             Warehouse* warehouse);
