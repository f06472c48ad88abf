"""Postgres: a fixed pool, on which asyncpg prepares each statement once per connection."""

import asyncio
from typing import Any, Self

import asyncpg

from peer.problem import Problem
from peer.timeout import SteppedTimeout

TIMEOUT_SECONDS = 1.5
_PRODUCTS = "select id, sku, handle, name, description, category, price_cents, image_url from products where "
_PAGE_PREFIX = "select * from (" + _PRODUCTS + "listed and "

type Product = dict[str, Any]


class Store:
    def __init__(self, pool: asyncpg.Pool[asyncpg.Record]) -> None:
        self._pool = pool
        # The pool's own queue is not FIFO, which starves some requests under load.
        self._semaphore = asyncio.Semaphore(pool.get_max_size())
        self._completed_query_count = 0
        self._outage_count = 0

    @classmethod
    async def connect(cls, url: str, size: int) -> Self:
        """Opens every connection before it returns."""
        pool = asyncpg.create_pool(
            url,
            min_size=size,
            max_size=size,
            max_inactive_connection_lifetime=0,
            max_cached_statement_lifetime=0,
            reset=_skip_reset,
        )
        return cls(await pool)

    def close(self) -> None:
        self._pool.terminate()

    async def read_shop(self) -> tuple[str, bool]:
        """The shop's id, and whether it is a demo."""
        [(shop_id, kind)] = await self._pool.fetch("select id::text, kind from shop")
        return shop_id, kind == "demo"

    async def ping(self) -> None:
        await self._fetch("select 1")

    async def find_product(self, product_id: int) -> Product | None:
        found = await self._query_products("published and id = $1", product_id)
        return found[0] if found else None

    async def list_products(self, category: str, after_id: int, limit: int) -> list[Product]:
        if category:
            return await self._query_page("category = $3 and id > $1", after_id, limit, category)
        return await self._query_page("id > $1", after_id, limit)

    async def find_most_popular(self) -> list[Product]:
        return await self._query_products("listed order by popularity desc, id limit 10")

    async def read_banner(self) -> bytes:
        rows = await self._fetch("select text from banner")
        return str.encode(rows[0][0]) if rows else b""

    async def find_prices(self, skus: list[str]) -> dict[str, tuple[int, bool]]:
        """Each published SKU's price in cents, and whether it is taxable."""
        rows = await self._fetch(
            "select sku, price_cents, taxable from products where published and sku = any((select $1::text[])::text[])",
            skus,
        )
        return {sku: (cents, taxable) for sku, cents, taxable in rows}

    async def _query_page(self, condition: str, *args: object) -> list[Product]:
        """The constant limit (max page size plus one) lets Postgres reuse one plan."""
        sql = _PAGE_PREFIX + condition + " order by id limit 101) page order by id limit $2"
        return [dict(row.items()) for row in await self._fetch(sql, *args)]

    async def _query_products(self, clauses: str, *args: object) -> list[Product]:
        return [dict(row.items()) for row in await self._fetch(_PRODUCTS + clauses, *args)]

    async def _fetch(self, sql: str, *args: object) -> list[asyncpg.Record]:
        """The timeout excludes queue time, which under load would cancel healthy queries and close connections."""
        outage_count = self._outage_count
        try:
            async with self._semaphore:
                if self._outage_count != outage_count:  # another query timed out during the wait
                    raise TimeoutError
                return await self._query(sql, args)
        except OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError:
            raise Problem(503, "unavailable", "the database is unavailable", {"Retry-After": "1"}) from None

    async def _query(self, sql: str, args: tuple[object, ...]) -> list[asyncpg.Record]:
        completed_query_count = self._completed_query_count
        try:
            async with SteppedTimeout(TIMEOUT_SECONDS), self._pool.acquire() as connection:
                try:
                    rows = await connection.fetch(sql, *args)
                except asyncio.CancelledError:
                    connection.terminate()  # otherwise the pool waits for the server to confirm the cancellation
                    raise
        except TimeoutError:
            if self._completed_query_count == completed_query_count:  # no other connection completed a query
                self._outage_count += 1
            raise
        self._completed_query_count += 1
        return rows


async def _skip_reset(_connection: object) -> None:
    """Replaces the reset query that asyncpg would send after every use."""
