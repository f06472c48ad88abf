//! A minimal server on hyper, with a single-threaded runtime for each worker.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;
use std::{io, thread};

use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{ALLOW, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, http};
use hyper_util::rt::TokioIo;
use storefront_minimal::{
    HEALTH_BODY, JSON_TYPE, LISTEN_BACKLOG, METHOD_NOT_ALLOWED_BODY, NOT_FOUND_BODY, PROBLEM_TYPE, run_server,
};
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{SignalKind, signal};

const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(100);

fn main() -> ExitCode {
    run_server(|address, worker_count| {
        build_runtime()?.block_on(async {
            let mut terminate = signal(SignalKind::terminate())?;
            for _ in 0..worker_count {
                spawn_worker(address)?;
            }
            terminate.recv().await;
            Ok(())
        })
    })
}

fn build_runtime() -> io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}

/// Each worker has its own `SO_REUSEPORT` socket, so the kernel distributes the connections.
fn spawn_worker(address: SocketAddr) -> io::Result<()> {
    let socket = if address.is_ipv6() { TcpSocket::new_v6()? } else { TcpSocket::new_v4()? };
    socket.set_reuseaddr(true)?;
    socket.set_reuseport(true)?;
    socket.set_nodelay(true)?; // inherited by accepted sockets
    socket.bind(address)?;
    let listener = socket.listen(LISTEN_BACKLOG)?.into_std()?;
    let runtime = build_runtime()?;
    let listener = {
        let _context = runtime.enter();
        TcpListener::from_std(listener)?
    };
    thread::Builder::new().spawn(move || runtime.block_on(accept_connections(listener)))?;
    Ok(())
}

async fn accept_connections(listener: TcpListener) -> Infallible {
    let mut builder = http1::Builder::new();
    builder.writev(false); // copying a body this small is cheaper than a vectored write
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                tokio::spawn(builder.serve_connection(TokioIo::new(stream), service_fn(handle_request)));
            }
            // An error such as EMFILE persists until a connection closes.
            Err(_) => tokio::time::sleep(ACCEPT_RETRY_DELAY).await,
        }
    }
}

async fn handle_request(request: Request<Incoming>) -> http::Result<Response<Full<&'static [u8]>>> {
    let problem = |status| Response::builder().status(status).header(CONTENT_TYPE, PROBLEM_TYPE);
    let (builder, body) = match (request.uri().path(), request.method()) {
        ("/health" | "/ready", &Method::GET | &Method::HEAD) => {
            (Response::builder().header(CONTENT_TYPE, const { HeaderValue::from_static(JSON_TYPE) }), HEALTH_BODY)
        }
        ("/health" | "/ready", _) => {
            (problem(StatusCode::METHOD_NOT_ALLOWED).header(ALLOW, "GET, HEAD"), METHOD_NOT_ALLOWED_BODY)
        }
        _ => (problem(StatusCode::NOT_FOUND), NOT_FOUND_BODY),
    };
    builder.body(Full::new(body.as_bytes()))
}
