#include "server.hpp"

#include <algorithm>
#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <cstdlib>
#include <deque>
#include <thread>

#include "response.hpp"

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using namespace std::literals;

// A concrete executor type avoids the type erasure of any_io_executor in each operation.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;
template <typename Result = void>
using Task = asio::awaitable<Result, Executor>;
using Request = http::request<http::string_body>;
using Response = http::response<http::string_body>;

constexpr asio::use_awaitable_t<Executor> use_task;
constexpr auto order_timeout = 1500ms;
constexpr auto accept_retry_delay = 100ms;
constexpr std::size_t max_body_bytes = 1 << 20;
constexpr std::size_t max_drained_bytes = 64 << 20;
constexpr std::size_t max_order_id_length = 128;

Response build_response(unsigned status, const char* content_type, std::string body) {
    Response response(http::int_to_status(status), 11, std::move(body));
    response.set(http::field::content_type, content_type);
    response.prepare_payload();
    return response;
}

Response build_problem_response(const Problem& problem) {
    const auto title = http::obsolete_reason(http::int_to_status(problem.status));
    return build_response(problem.status, "application/problem+json", encode_problem(title, problem));
}

Response reject_method(const std::string& allowed_method) {
    auto response = build_problem_response({405, "method_not_allowed", "this route allows only " + allowed_method});
    response.set(http::field::allow, allowed_method);
    return response;
}

std::string resolve_order_id(const Request& request) {
    const std::string_view id = request["X-Request-Id"];
    const auto is_visible = [](char c) { return c >= '!' && c <= '~'; };
    if (!id.empty() && id.size() <= max_order_id_length && std::ranges::all_of(id, is_visible)) return std::string(id);
    thread_local boost::uuids::random_generator_mt19937 generate_uuid;
    return boost::uuids::to_string(generate_uuid());
}

/// Adapts Warehouse's callback to a Task that resumes on the caller's event loop.
Task<Reservation> reserve_item(Warehouse& warehouse, const std::string& order_id, const OrderItem& item,
                               Warehouse::Deadline deadline) {
    return asio::async_initiate<decltype(use_task), void(Reservation)>(
        [&, deadline](auto handler) {
            warehouse.reserve_item(
                order_id, item, deadline, [handler = std::move(handler)](Reservation result) mutable {
                    const auto executor = asio::get_associated_executor(handler);
                    asio::post(executor, [handler = std::move(handler), result] mutable { handler(result); });
                });
        },
        use_task);
}

Task<Response> process_order(Request& request, Warehouse& warehouse) try {
    const auto items = parse_order(request.body());
    const auto order_id = resolve_order_id(request);
    const auto deadline = std::chrono::system_clock::now() + order_timeout;
    std::vector<Reservation> reservations;
    reservations.reserve(items.size());
    for (const auto& item : items) {
        const auto reservation = co_await reserve_item(warehouse, order_id, item, deadline);
        if (reservation.status == Reservation::Status::timed_out) break;
        reservations.push_back(reservation);
    }
    co_return build_response(200, "application/json", encode_order(order_id, items, reservations));
} catch (const Problem& problem) {
    co_return build_problem_response(problem);
}

Task<Response> route_request(Request& request, Warehouse* warehouse) {
    const std::string_view target = request.target();
    const auto path = target.substr(0, target.find('?'));
    if (path == "/health" || path == "/ready") {
        if (request.method() != http::verb::get && request.method() != http::verb::head) co_return reject_method("GET");
        co_return build_response(200, "application/json", R"({"status":"ok"})");
    }
    if (path == "/v1/processorder" && warehouse != nullptr) {
        if (request.method() != http::verb::post) co_return reject_method("POST");
        co_return co_await process_order(request, *warehouse);
    }
    co_return build_problem_response({404, "not_found", "no route matches the request path"});
}

/// Sends 413 and discards the body: closing with unread data would reset the connection before the client reads it.
Task<> reject_body(Socket& socket) {
    auto response = build_problem_response(
        {413, "body_too_large", "the body exceeds " + std::to_string(max_body_bytes) + " bytes"});
    response.keep_alive(false);
    co_await http::async_write(socket, response, use_task);
    socket.shutdown(tcp::socket::shutdown_send);
    std::vector<char> discarded(max_body_bytes / 16);
    for (std::size_t byte_count = 0; byte_count < max_drained_bytes;) {
        byte_count += co_await socket.async_read_some(asio::buffer(discarded), use_task);
    }
}

/// An I/O error ends the coroutine, and its socket closes.
Task<> serve_connection(Socket socket, Warehouse* warehouse) {
    socket.set_option(tcp::no_delay(true));
    boost::beast::flat_buffer buffer;
    for (bool keep_alive = true; keep_alive;) {
        http::request_parser<http::string_body> parser;
        parser.body_limit(max_body_bytes);
        parser.eager(true);  // parses the header and the buffered part of the body in one operation
        auto& request = parser.get();
        while (!parser.is_done()) {
            if (parser.is_header_done() && request.erase(http::field::expect) > 0) {
                co_await asio::async_write(socket, asio::buffer("HTTP/1.1 100 Continue\r\n\r\n"sv), use_task);
            }
            const auto [error, byte_count] =
                co_await http::async_read_some(socket, buffer, parser, asio::as_tuple(use_task));
            if (error == http::error::body_limit) co_await reject_body(socket);
            if (error) co_return;
        }
        auto response = co_await route_request(request, warehouse);
        keep_alive = request.keep_alive();
        response.version(request.version());
        response.keep_alive(keep_alive);
        if (request.method() == http::verb::head) response.body().clear();
        co_await http::async_write(socket, response, use_task);
    }
}

/// Assigns connections to `event_loops` in round-robin order.
Task<> accept_connections(Acceptor acceptor, std::deque<asio::io_context>& event_loops, Warehouse* warehouse) {
    for (std::size_t index = 0;; index = (index + 1) % event_loops.size()) {
        const auto executor = event_loops[index].get_executor();
        auto [error, socket] = co_await acceptor.async_accept(executor, asio::as_tuple(use_task));
        if (error) {
            // An error such as EMFILE persists until a connection closes.
            asio::steady_timer timer(acceptor.get_executor(), accept_retry_delay);
            co_await timer.async_wait(use_task);
        } else {
            asio::co_spawn(executor, serve_connection(std::move(socket), warehouse), asio::detached);
        }
    }
}

Acceptor open_acceptor(asio::io_context& event_loop, const std::string& host, std::uint16_t port) try {
    const auto endpoints =
        tcp::resolver(event_loop).resolve(host, std::to_string(port), tcp::resolver::numeric_service);
    return {event_loop.get_executor(), endpoints.begin()->endpoint()};
} catch (const boost::system::system_error& error) {
    throw std::runtime_error("cannot listen on " + host + ":" + std::to_string(port) + ": " + error.code().message());
}

}  // namespace

void run_server(const std::string& host, std::uint16_t port, std::size_t thread_count, Warehouse* warehouse) {
    std::deque<asio::io_context> event_loops;
    for (std::size_t index = 0; index < thread_count; ++index) event_loops.emplace_back(BOOST_ASIO_CONCURRENCY_HINT_1);
    auto& main_loop = event_loops.front();
    asio::co_spawn(main_loop.get_executor(),
                   accept_connections(open_acceptor(main_loop, host, port), event_loops, warehouse), asio::detached);

    asio::signal_set signals(main_loop, SIGTERM);
    signals.async_wait([&](auto...) { main_loop.stop(); });
    for (std::size_t index = 1; index < thread_count; ++index) {
        std::thread([&event_loop = event_loops[index]] {
            const auto work_guard = asio::make_work_guard(event_loop);
            event_loop.run();
        }).detach();
    }
    main_loop.run();
    std::quick_exit(EXIT_SUCCESS);  // runs no destructors, because other threads are still using these objects
}
