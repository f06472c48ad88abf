"""Cache-aside over Redis. A Redis failure is treated as a cache miss."""

from collections.abc import Awaitable, Callable

from peer.pipeline import Pipeline

TTL_SECONDS = 600


class Cache:
    def __init__(self, url: str, shop_id: str) -> None:
        self._redis = Pipeline(url)
        self._prefix = f"storefront:{shop_id}:python:"

    async def get_or_load(self, name: str, load: Callable[[], Awaitable[bytes]]) -> bytes:
        key = self._prefix + name
        response = await self._redis.execute("GET", key)
        if isinstance(response, bytes):
            return response
        value = await load()
        if response is None:  # a miss, and not a failure
            await self._redis.execute("SET", key, value, "EX", TTL_SECONDS)
        return value
