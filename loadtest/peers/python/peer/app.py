"""Connects to the servers and binds each route."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import unquote

from asyncpg import PostgresError
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from peer import revenue
from peer.cache import Cache
from peer.catalog import CatalogService
from peer.checkout import QuoteService
from peer.inputs import read_body
from peer.problem import Problem
from peer.process_order import OrderService
from peer.settings import Settings
from peer.store import Store
from peer.upstream import Upstream


class JsonResponse(Response):
    """A response body that is already encoded, so FastAPI neither validates nor encodes it again."""

    media_type = "application/json"


@asynccontextmanager
async def create_app(settings: Settings, pool_size: int) -> AsyncIterator[ASGIApp]:
    try:
        store = await Store.connect(settings.database_url, pool_size)
        shop_id, is_demo = await store.read_shop()
        cache = Cache(settings.redis_url, shop_id)
    except (OSError, ValueError, PostgresError) as error:
        sys.exit(f"python peer: check DATABASE_URL and REDIS_URL, and run bin/storefront migrate first: {error}")
    upstream = Upstream(settings.upstream_url)
    app = FastAPI(
        openapi_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers={
            Problem: _handle_problem,
            HTTPException: _handle_routing_error,
            ClientDisconnect: _handle_disconnect,
        },
    )
    _add_routes(app, store, CatalogService(store, cache, upstream), QuoteService(store, upstream, settings), is_demo)
    if settings.inventory_url:
        _add_order_route(app, OrderService(settings.inventory_url))

    async def route_by_raw_path(scope: Scope, receive: Receive, send: Send) -> None:
        """FastAPI routes on the decoded path, where %2F in an id would count as a slash."""
        scope["path"] = scope["raw_path"].decode()
        await app(scope, receive, send)

    try:
        yield route_by_raw_path
    finally:
        store.close()
        await upstream.close()


def _add_routes(
    app: FastAPI, store: Store, catalog_service: CatalogService, checkout: QuoteService, is_demo: bool
) -> None:
    @app.get("/health")
    async def get_health() -> JsonResponse:
        return JsonResponse(b'{"status":"ok"}')

    @app.get("/products/{id}")
    async def get_product(request: Request) -> JsonResponse:
        return JsonResponse(await catalog_service.get_product(unquote(request.path_params["id"])))

    @app.get("/search")
    async def search(request: Request) -> JsonResponse:
        return JsonResponse(await catalog_service.search(request.query_params))

    @app.get("/home")
    async def get_home() -> JsonResponse:
        return JsonResponse(await catalog_service.get_home())

    @app.post("/cart/checkout")
    async def create_quote(request: Request) -> JsonResponse:
        return JsonResponse(await checkout.create_quote(await read_body(request)))

    @app.get("/products")
    async def list_products(request: Request) -> JsonResponse:
        return JsonResponse(await catalog_service.list_products(request.query_params))

    @app.get("/ready")
    async def get_readiness() -> JsonResponse:
        await store.ping()
        return await get_health()

    if is_demo:

        @app.post("/reports/revenue")
        async def report_revenue(request: Request) -> JsonResponse:
            return JsonResponse(revenue.report_revenue(await read_body(request, revenue.MAX_BODY_BYTES)))


def _add_order_route(app: FastAPI, order_service: OrderService) -> None:
    @app.post("/v1/processorder")
    async def process_order(request: Request) -> JsonResponse:
        request_id = request.headers.get("x-request-id", "")
        return JsonResponse(await order_service.process_order(await read_body(request), request_id))


async def _handle_problem(_request: Request, problem: Problem) -> Response:
    return problem.to_response()


async def _handle_routing_error(request: Request, error: HTTPException) -> Response:
    if error.status_code == 405:
        return Problem(
            405, "method_not_allowed", f"method {request.method} is not allowed on this route", error.headers
        ).to_response()
    return Problem(404, "not_found", "no route matches the request path").to_response()


async def _handle_disconnect(_request: Request, _error: ClientDisconnect) -> Response:
    return Problem(400, "bad_json", "the body is truncated").to_response()
