//! The allocator, settings and responses that the minimal servers share.

use std::env;
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Large enough for a load generator that opens all its connections at once.
pub const LISTEN_BACKLOG: u32 = 4096;

pub const JSON_TYPE: &str = "application/json";
pub const PROBLEM_TYPE: &str = "application/problem+json";

pub const HEALTH_BODY: &str = r#"{"status":"ok"}"#;
pub const NOT_FOUND_BODY: &str =
    r#"{"title":"Not Found","status":404,"detail":"no route matches the request path","code":"not_found"}"#;
pub const METHOD_NOT_ALLOWED_BODY: &str =
    r#"{"title":"Method Not Allowed","status":405,"detail":"this route allows only GET","code":"method_not_allowed"}"#;

/// Calls `serve` with the address from `HOST` and `PORT` and the worker count from `SVC_CPUS`, and prints any error.
pub fn run_server(serve: impl FnOnce(SocketAddr, usize) -> io::Result<()>) -> ExitCode {
    let result = read_address().and_then(|address| {
        serve(address, read_worker_count()?).map_err(|error| format!("cannot serve on {address}: {error}"))
    });
    result.inspect_err(|message| eprintln!("{message}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn read_address() -> Result<SocketAddr, String> {
    let (host, port_text) = (read_variable("HOST", "127.0.0.1"), read_variable("PORT", "8080"));
    let port: u16 = port_text.parse().map_err(|_| format!("PORT is {port_text:?}; expected a port number"))?;
    let address = (host.as_str(), port).to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    address.ok_or_else(|| format!("HOST is {host:?}, which resolves to no address"))
}

fn read_worker_count() -> Result<usize, String> {
    let text = read_variable("SVC_CPUS", "2");
    match text.parse::<f64>() {
        Ok(cpu_count) if cpu_count > 0.0 && cpu_count.is_finite() => Ok(cpu_count.ceil() as usize),
        _ => Err(format!("SVC_CPUS is {text:?}; expected a positive number")),
    }
}

fn read_variable(name: &str, default: &str) -> String {
    env::var(name).ok().filter(|value| !value.is_empty()).unwrap_or_else(|| default.into())
}
