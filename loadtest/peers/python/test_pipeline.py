"""The shared Redis connection, against a fake server that responds to GET with the key."""

import asyncio
import time
import unittest
from collections.abc import Awaitable, Callable

import hiredis
import uvloop
from redis import RedisError

from peer.pipeline import TIMEOUT_SECONDS, Pipeline


def count_connections(check: Callable[[Pipeline], Awaitable[None]]) -> int:
    writers: list[asyncio.StreamWriter] = []

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers.append(writer)
        commands = hiredis.Reader()
        while data := await reader.read(65536):
            commands.feed(data)
            while command := commands.gets():
                if command[1] != b"no_response":
                    writer.write(b"-ERR no\r\n" if command[1] == b"rejected" else b"+%b\r\n" % command[1])

    async def run() -> None:
        server = await asyncio.start_server(serve, "127.0.0.1", 0)
        redis = Pipeline(f"redis://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        await check(redis)
        await redis._connection.disconnect()
        server.close()
        for writer in writers:
            writer.close()

    uvloop.run(asyncio.wait_for(run(), 60))
    return len(writers)


class PipelineTest(unittest.TestCase):
    def test_receives_all_responses_on_one_connection_despite_event_loop_lag(self) -> None:
        def block_event_loop() -> None:
            time.sleep(TIMEOUT_SECONDS)
            asyncio.get_running_loop().call_later(0.001, block_event_loop)

        async def check(redis: Pipeline) -> None:
            asyncio.get_running_loop().call_soon(block_event_loop)
            keys = [b"%d" % key for key in range(500)]
            self.assertEqual(await asyncio.gather(*(redis.execute("GET", key) for key in keys)), keys)

        self.assertEqual(count_connections(check), 1)

    def test_returns_error_on_timeout_and_reconnects(self) -> None:
        async def check(redis: Pipeline) -> None:
            self.assertIsInstance(await redis.execute("GET", "no_response"), RedisError)
            self.assertEqual(await redis.execute("GET", "next"), b"next")

        self.assertEqual(count_connections(check), 2)

    def test_preserves_response_order_after_rejected_or_cancelled_command(self) -> None:
        async def check(redis: Pipeline) -> None:
            rejected, cancelled, last = (redis.execute("GET", key) for key in ("rejected", "cancelled", "last"))
            cancelled.cancel()
            self.assertIsInstance(await rejected, RedisError)
            self.assertEqual(await last, b"last")

        self.assertEqual(count_connections(check), 1)
