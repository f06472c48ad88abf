"""Runs one uvicorn worker per CPU.

uvicorn's own supervisor would add two idle processes, import everything once per worker and spread connections
unevenly. Here this process is the first worker, the others are forks of it, and the kernel distributes connections.
"""

import gc
import multiprocessing
import signal
import socket
import sys
from contextlib import suppress
from multiprocessing.synchronize import Barrier

import uvicorn
import uvloop
from starlette.types import ASGIApp

from peer.app import create_app
from peer.settings import Settings


def main() -> None:
    settings = Settings.from_env()
    worker_count = min(settings.cpus, settings.pool_size)
    pool_sizes = [len(range(worker, settings.pool_size, worker_count)) for worker in range(worker_count)]
    address = (settings.host, settings.port)
    try:
        socket.create_server(address).close()  # SO_REUSEPORT alone would silently share a port that is in use
    except OSError as error:
        sys.exit(f"python peer: {error.strerror}")

    # Requests create few reference cycles, so collect rarely and never scan objects created by imports.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # A normal exit terminates the forked workers, and the exit of any worker terminates all of them.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    signal.signal(signal.SIGCHLD, lambda *_: signal.raise_signal(signal.SIGTERM))

    fork_context = multiprocessing.get_context("fork")
    startup_barrier = fork_context.Barrier(worker_count)
    for pool_size in pool_sizes[1:]:
        fork_context.Process(target=run_worker, args=(settings, pool_size, startup_barrier), daemon=True).start()
    try:
        run_worker(settings, pool_sizes[0], startup_barrier)
    finally:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)


def run_worker(settings: Settings, pool_size: int, startup_barrier: Barrier) -> None:
    async def serve() -> None:
        async with create_app(settings, pool_size) as app:
            startup_barrier.wait(timeout=60)
            await create_server(app).serve([socket.create_server((settings.host, settings.port), reuse_port=True)])

    with suppress(KeyboardInterrupt):
        uvloop.run(serve())


def create_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        http="httptools",
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=4096,
        timeout_keep_alive=90,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


main()
