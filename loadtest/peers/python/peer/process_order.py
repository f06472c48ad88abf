"""Reserves an order's items at the warehouse: one gRPC call per item, in order, under one deadline."""

import re
import time
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec
import orjson

from peer.inputs import Int64, check_item_count, map_json_errors
from peer.money import InvalidValueError, parse_decimal, parse_price_micros, round_to_cents
from peer.problem import Problem

if TYPE_CHECKING:
    from peer.warehouse import Warehouse

TIMEOUT_SECONDS = 1.5

_is_valid_order_id = re.compile(r"[!-~]{1,128}").fullmatch


class _Item(msgspec.Struct, gc=False):
    item_id: str | None = None
    sku: str | None = None
    quantity: Int64 | None = None
    unit_price: Any = None  # as a Decimal, msgspec would also accept a string

    def __post_init__(self) -> None:
        if self.unit_price is not None and type(self.unit_price) not in (int, Decimal):
            raise TypeError("unit_price must be a number")


class _Order(msgspec.Struct):
    customer_id: str | None = None  # decoded only to reject a value that is not a string
    items: list[_Item | None] | None = None


_decode_order = msgspec.json.Decoder(_Order, float_hook=parse_decimal).decode


@dataclass
class OrderService:
    inventory_url: str

    @cached_property
    def _warehouse(self) -> Warehouse:
        """Loads gRPC at the first order: its threads must start after the fork, and other workloads do not need it."""
        from peer.warehouse import Warehouse

        return Warehouse(self.inventory_url)

    async def process_order(self, body: bytearray, request_id: str) -> bytes:
        with map_json_errors():
            order = _decode_order(body)
        reservations, total_cents = _validate_items(order.items or [])
        order_id = request_id if _is_valid_order_id(request_id) else str(uuid.uuid4())

        reserve_item = self._warehouse.reserve_item
        deadline = time.monotonic() + TIMEOUT_SECONDS
        status = "CONFIRMED"
        results = []
        for item_id, (sku, quantity) in reservations.items():
            try:
                result = await reserve_item(order_id, item_id, sku, quantity, deadline - time.monotonic())
            except TimeoutError:
                status = "TIMED_OUT"
                break
            if not result["reserved"]:
                status = "PARTIALLY_CONFIRMED"
            results.append(result)
        return orjson.dumps(
            {
                "order_id": order_id,
                "status": status,
                "total_amount": orjson.Fragment(b"%d.%02d" % divmod(total_cents, 100)),
                "processed_at": datetime.now(UTC),
                "confirmed_items": results,
            },
            option=orjson.OPT_UTC_Z,
        )


def _validate_items(items: list[_Item | None]) -> tuple[dict[str, tuple[str, int]], int]:
    """Returns the SKU and quantity of each item_id, and the total in cents."""
    check_item_count(len(items), "invalid_order")
    reservations: dict[str, tuple[str, int]] = {}
    total_micros = 0
    for index, item in enumerate(items):
        if item is None or not item.item_id or not item.sku or item.quantity is None or item.quantity < 1:
            raise Problem(400, "invalid_order", f"item {index} requires an item_id, a sku and a positive quantity")
        if item.item_id in reservations:
            raise Problem(400, "invalid_order", f"item {index} repeats item_id {item.item_id!r}")
        try:
            total_micros += item.quantity * parse_price_micros(item.unit_price or 0)
        except InvalidValueError as error:
            raise Problem(400, "invalid_order", f"item {index}: {error}") from None
        reservations[item.item_id] = (item.sku, item.quantity)
    return reservations, round_to_cents(total_micros)
