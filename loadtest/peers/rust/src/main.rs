//! The Rust peer: the storefront's benchmarked endpoints on axum and tokio.

mod cache;
mod checkout;
mod decimal;
mod json;
mod params;
mod problem;
mod process_order;
mod products;
mod revenue;
mod routes;
mod search;
mod settings;
mod store;
mod upstream;

use std::error::Error;
use std::net::ToSocketAddrs;
use std::process::ExitCode;

use axum::serve::ListenerExt;
use tokio::net::{TcpListener, TcpSocket};
use tokio::signal::unix::{SignalKind, signal};

use crate::cache::Cache;
use crate::process_order::Warehouse;
use crate::settings::Settings;
use crate::store::Store;
use crate::upstream::Upstream;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type StartupError = Box<dyn Error>;

/// State shared by the handlers. It has a static lifetime, so requests need no reference counting.
struct App {
    store: Store,
    cache: Cache,
    upstream: Upstream,
    currency: String,
    default_region: String,
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let causes = std::iter::successors(Some(&*error), |&error| error.source());
            eprintln!("rust peer: {}", causes.map(ToString::to_string).collect::<Vec<_>>().join(": "));
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), StartupError> {
    let settings = Settings::from_env()?;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(settings.worker_count).enable_all().build()?;
    runtime.block_on(serve(settings))
}

async fn serve(settings: Settings) -> Result<(), StartupError> {
    let store = Store::connect(&settings.database_url, settings.pool_size).await?;
    let shop = store.read_shop().await?;
    let warehouse = settings.inventory_url.as_deref().map(Warehouse::new).transpose()?;
    let app = Box::leak(Box::new(App {
        store,
        cache: Cache::new(&settings.redis_url, &shop.id)?,
        upstream: Upstream::new(&settings.upstream_url)?,
        currency: settings.currency,
        default_region: settings.default_region,
    }));
    let router = routes::build_router(app, shop.is_demo, warehouse);

    let listener = listen(&settings.host, settings.port)?.tap_io(|stream| {
        let _ = stream.set_nodelay(true); // fails only on a connection that is already closed
    });
    let mut terminate = signal(SignalKind::terminate())?;
    // Spawned, so that connections are accepted on a worker and the main thread only waits.
    let server = tokio::spawn(axum::serve(listener, router.into_make_service()).into_future());
    tokio::select! {
        result = server => result??,
        _ = terminate.recv() => {}
    }
    Ok(())
}

/// Listens with a backlog large enough for a load generator that opens all its connections at once.
fn listen(host: &str, port: u16) -> Result<TcpListener, StartupError> {
    let address = (host, port).to_socket_addrs()?.next().ok_or("HOST has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address).map_err(|error| format!("cannot listen on {address}: {error}"))?;
    Ok(socket.listen(4096)?)
}
