"""The search vendor and tax service, over keep-alive connections."""

from urllib.parse import quote_plus

import aiohttp
import msgspec
import orjson
from yarl import URL

from peer.problem import Problem
from peer.timeout import SteppedTimeout

TIMEOUT_SECONDS = 1.5

type Result = dict[str, int | str]


class _Hit(msgspec.Struct, gc=False):
    id: int
    sku: str
    title: str
    price_cents: int


class _SearchResponse(msgspec.Struct):
    hits: list[_Hit]


class _TaxResponse(msgspec.Struct):
    tax_cents: int


class Upstream:
    def __init__(self, url: str) -> None:
        self._search_url = f"{url.rstrip('/')}/search?q="
        self._tax_url = URL(url) / "tax"
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=90),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
        )

    async def close(self) -> None:
        await self._session.close()

    async def search(self, query: str) -> list[Result]:
        status, body = await self._send("GET", URL(self._search_url + quote_plus(query), encoded=True))
        hits = _decode_response(status, body, _SearchResponse).hits
        return [{"id": hit.id, "sku": hit.sku, "name": hit.title, "price_cents": hit.price_cents} for hit in hits]

    async def calculate_tax(self, subtotal_cents: int, region: str) -> int:
        request_body = orjson.dumps({"subtotal_cents": subtotal_cents, "region": region})
        status, body = await self._send("POST", self._tax_url, request_body)
        if status == 422:
            raise Problem(400, "bad_region", f"no tax rate exists for region {region!r}")
        return _decode_response(status, body, _TaxResponse).tax_cents

    async def _send(self, method: str, url: URL, body: bytes | None = None) -> tuple[int, bytes]:
        headers = {"Content-Type": "application/json"} if body else None
        try:
            async with (
                SteppedTimeout(TIMEOUT_SECONDS),
                self._session.request(method, url, data=body, headers=headers, allow_redirects=False) as response,
            ):
                return response.status, await response.read()
        except TimeoutError:
            raise Problem(504, "upstream_timeout", "the upstream request timed out") from None
        except aiohttp.ClientError:
            raise _create_upstream_problem() from None


def _decode_response[T](status: int, body: bytes, response_type: type[T]) -> T:
    if status != 200:
        raise _create_upstream_problem()
    try:
        return msgspec.json.decode(body, type=response_type)
    except msgspec.DecodeError, UnicodeDecodeError:
        raise _create_upstream_problem() from None


def _create_upstream_problem() -> Problem:
    return Problem(502, "upstream_failed", "the upstream request failed or its response is invalid")
