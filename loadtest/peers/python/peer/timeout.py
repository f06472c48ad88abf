"""A timeout that does not mistake event loop lag for an unresponsive server."""

import asyncio
from types import TracebackType

_STEP_COUNT = 10


class SteppedTimeout:
    """Replaces asyncio.timeout, whose single timer can fire on a busy loop before a received response is read.

    This counts the time in steps, and the loop reads its sockets between any two of them.
    """

    __slots__ = ("_step_seconds", "_timeout", "_timer")

    def __init__(self, seconds: float) -> None:
        self._step_seconds = seconds / _STEP_COUNT
        self._timeout = asyncio.timeout(None)

    async def __aenter__(self) -> None:
        await self._timeout.__aenter__()
        self._count_down(_STEP_COUNT)

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._timer.cancel()
        await self._timeout.__aexit__(kind, error, trace)

    def _count_down(self, remaining_steps: int) -> None:
        if remaining_steps:
            self._timer = asyncio.get_running_loop().call_later(
                self._step_seconds, self._count_down, remaining_steps - 1
            )
        else:
            self._timeout.reschedule(0)
