"""One Redis connection that all of a worker's requests share."""

import asyncio
from contextlib import suppress

from redis import RedisError, ResponseError
from redis.asyncio import Connection, ConnectionPool

from peer.timeout import SteppedTimeout

TIMEOUT_SECONDS = 0.1

type _Command = tuple[str | bytes | int, ...]
type _Batch = list[tuple[_Command, asyncio.Future[object]]]


class Pipeline:
    """Commands submitted while a batch is in flight form the next batch, so a burst opens no connections."""

    def __init__(self, url: str) -> None:
        pool = ConnectionPool.from_url(url, protocol=2, socket_timeout=None)
        self._connection: Connection = pool.make_connection()  # type: ignore[no-untyped-call]
        self._pending: _Batch = []
        self._sender: asyncio.Task[None] | None = None

    def execute(self, *command: str | bytes | int) -> asyncio.Future[object]:
        """Returns a future whose result is the response or a RedisError."""
        response = asyncio.get_running_loop().create_future()
        self._pending.append((command, response))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_pending())
        return response

    async def _send_pending(self) -> None:
        while self._pending:
            batch, self._pending = self._pending, []
            try:
                async with SteppedTimeout(TIMEOUT_SECONDS):
                    await self._execute_batch(batch)
            except OSError, RedisError:
                # Commands queued behind a failed batch would only wait for a second timeout.
                batch, self._pending = batch + self._pending, []
            finally:
                for _, response in batch:
                    if not response.done():
                        response.set_result(RedisError("no response"))

    async def _execute_batch(self, batch: _Batch) -> None:
        """The client connects on demand, and closes the connection on failure or cancellation."""
        await self._connection.send_packed_command(self._connection.pack_commands(command for command, _ in batch))
        for _, response in batch:
            try:
                value = await self._connection.read_response()
            except ResponseError as error:
                value = error
            with suppress(asyncio.InvalidStateError):  # its request was cancelled
                response.set_result(value)
