// JSON response bodies.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "order.hpp"
#include "problem.hpp"
#include "warehouse.hpp"

/// `reservations` has an entry for each of `items`, in order, or fewer if the order timed out.
std::string encode_order(std::string_view order_id, std::span<const OrderItem> items,
                         std::span<const Reservation> reservations);

std::string encode_problem(std::string_view title, const Problem& problem);
