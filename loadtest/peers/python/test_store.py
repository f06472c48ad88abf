"""The queue for Postgres, against a fake pool of one connection."""

import asyncio
import unittest
from contextlib import nullcontext
from unittest.mock import Mock

from peer.problem import Problem
from peer.store import TIMEOUT_SECONDS, Store


async def ping_concurrently(caller_count: int, query_seconds: float) -> tuple[list[BaseException | None], int]:
    """Returns each caller's result and the number of terminated connections."""
    connection = Mock(fetch=lambda _sql: asyncio.sleep(query_seconds))
    store = Store(Mock(get_max_size=lambda: 1, acquire=lambda: nullcontext(connection)))
    pings = asyncio.gather(*(store.ping() for _ in range(caller_count)), return_exceptions=True)
    return await asyncio.wait_for(pings, 60), connection.terminate.call_count


class StoreTest(unittest.IsolatedAsyncioTestCase):
    async def test_excludes_queue_time_from_timeout(self) -> None:
        self.assertEqual(await ping_concurrently(120, TIMEOUT_SECONDS / 100), ([None] * 120, 0))

    async def test_fails_all_queued_queries_after_one_timeout(self) -> None:
        results, terminated_count = await ping_concurrently(120, 3600)

        self.assertEqual({type(result) for result in results}, {Problem})
        self.assertEqual(terminated_count, 1)
