"""Reading a request's parameters and body."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from fastapi import Request

from peer.problem import Problem

INT64_MAX = 2**63 - 1
MAX_BODY_BYTES = 1 << 20
MAX_ITEM_COUNT = 500

Int64 = Annotated[int, msgspec.Meta(ge=-INT64_MAX - 1, le=INT64_MAX)]

has_control_character = re.compile(r"[\x00-\x1f\x7f]").search


def parse_integer(text: str, min_value: int, max_value: int) -> int | None:
    """Accepts only ASCII digits, with a value from min_value to max_value."""
    significant = text.lstrip("0") or "0"
    if not (text.isascii() and text.isdigit() and len(significant) <= 19):
        return None
    number = int(significant)
    return number if min_value <= number <= max_value else None


def check_item_count(item_count: int, error_code: str) -> None:
    if not 1 <= item_count <= MAX_ITEM_COUNT:
        raise Problem(400, error_code, f"items must contain 1 to {MAX_ITEM_COUNT} entries")


async def read_body(request: Request, limit: int = MAX_BODY_BYTES) -> bytearray:
    if int(request.headers.get("content-length", 0)) <= limit:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                break
        else:
            return body
    raise Problem(413, "body_too_large", f"the body exceeds {limit} bytes")


@contextmanager
def map_json_errors() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Problem(400, "bad_json", f"the body is not the expected JSON: {error}") from None
