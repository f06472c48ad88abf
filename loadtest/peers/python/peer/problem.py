"""Errors as RFC 9457 problem documents."""

from collections.abc import Mapping
from http import HTTPStatus

import orjson
from fastapi import Response


class Problem(Exception):
    def __init__(self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.headers = headers

    def to_response(self) -> Response:
        body = {"title": HTTPStatus(self.status).phrase, "status": self.status, "detail": str(self), "code": self.code}
        return Response(orjson.dumps(body), self.status, self.headers, "application/problem+json")
