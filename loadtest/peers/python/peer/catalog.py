"""Products, lists, search and the home page."""

import asyncio
import string
from collections.abc import Mapping
from dataclasses import dataclass

import orjson

from peer.cache import Cache
from peer.inputs import INT64_MAX, has_control_character, parse_integer
from peer.problem import Problem
from peer.store import Store
from peer.upstream import Upstream


@dataclass(frozen=True)
class CatalogService:
    store: Store
    cache: Cache
    upstream: Upstream

    async def get_product(self, raw_id: str) -> bytes:
        product_id = parse_integer(raw_id, 1, INT64_MAX)
        if product_id is None:
            raise Problem(400, "bad_id", f"id {raw_id!r} is not an integer from 1 to 2^63-1")

        async def load() -> bytes:
            product = await self.store.find_product(product_id)
            if product is None:
                raise Problem(404, "product_not_found", f"product {product_id} does not exist")
            return orjson.dumps(product)

        return await self.cache.get_or_load(f"product:{product_id}", load)

    async def list_products(self, params: Mapping[str, str]) -> bytes:
        limit = _parse_integer_parameter(params, "limit", 1, 100, default=20)
        after_id = _parse_integer_parameter(params, "cursor", 0, INT64_MAX, default=0)
        category = params.get("category", "")
        if has_control_character(category):
            raise Problem(400, "bad_query", "category has a control character")
        # Fetch limit + 1 rows to detect whether a next page exists.
        products = await self.store.list_products(category, after_id, limit + 1)
        next_cursor = str(products[limit - 1]["id"]) if len(products) > limit else None
        return orjson.dumps({"products": products[:limit], "next_cursor": next_cursor})

    async def search(self, params: Mapping[str, str]) -> bytes:
        query = params.get("q", "").strip(string.whitespace)
        if not 1 <= len(query) <= 200 or has_control_character(query):
            raise Problem(400, "bad_query", "q must be 1 to 200 characters with no control character")
        return orjson.dumps({"query": query, "results": await self.upstream.search(query)})

    async def get_home(self) -> bytes:
        featured, top_products, banner = await asyncio.gather(
            self.upstream.search("featured"),
            self.store.find_most_popular(),
            self.cache.get_or_load("banner", self.store.read_banner),
        )
        return orjson.dumps({"featured": featured, "top_products": top_products, "banner": banner.decode()})


def _parse_integer_parameter(params: Mapping[str, str], name: str, min_value: int, max_value: int, default: int) -> int:
    text = params.get(name)
    number = parse_integer(text, min_value, max_value) if text else default
    if number is None:
        raise Problem(400, "bad_query", f"{name} {text!r} is not an integer from {min_value} to {max_value}")
    return number
