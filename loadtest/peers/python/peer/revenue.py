"""Sums a JSON array of orders exactly."""

from typing import Annotated, Any

import msgspec
import orjson

from peer.inputs import INT64_MAX, map_json_errors
from peer.money import EXACT, MICROS_PER_CENT, InvalidValueError, parse_decimal, parse_price_micros, round_to_cents
from peer.problem import Problem

MAX_BODY_BYTES = 32 << 20
_TOTAL_MICROS_UPPER_BOUND = 2**53 * MICROS_PER_CENT - MICROS_PER_CENT // 2


class _Order(msgspec.Struct, gc=False):
    qty: Annotated[int, msgspec.Meta(ge=0, le=INT64_MAX)]
    unit_price: Any  # as a Decimal, msgspec would also accept a string


_decode_orders = msgspec.json.Decoder(list[_Order], float_hook=EXACT.create_decimal).decode


def report_revenue(body: bytearray) -> bytes:
    try:
        orders = _decode_orders(body)
        micros = sum([order.qty * parse_price_micros(order.unit_price) for order in orders])
        _check_sum(micros)
    except msgspec.DecodeError, ValueError, TypeError, ArithmeticError, RecursionError:
        with map_json_errors():
            _raise_first_error(body)
        raise
    return orjson.dumps({"orders": len(orders), "revenue_cents": round_to_cents(micros)})


def _parse_quantity(qty: object) -> int:
    if qty is not None and (type(qty) is not int or not -INT64_MAX - 1 <= qty <= INT64_MAX):
        raise TypeError("expected a 64-bit integer")
    if qty is None or qty < 0:
        raise InvalidValueError("qty must be 0 or more")
    return qty


def _check_sum(micros: int) -> None:
    if micros >= _TOTAL_MICROS_UPPER_BOUND:
        raise InvalidValueError("the sum exceeds 2^53-1 cents")


class _Quantity(int):
    pass


class _Micros(int):
    pass


def _parse_field(kind: type, value: object) -> int:
    return _Quantity(_parse_quantity(value)) if kind is _Quantity else _Micros(parse_price_micros(value))


def _raise_first_error(body: bytearray) -> None:
    """Parses a rejected body again, with hooks that validate each value in document order."""
    index = micros = 0

    class Order(msgspec.Struct, gc=False):
        qty: _Quantity = _Quantity(-1)
        unit_price: _Micros = _Micros(-1)

        def __post_init__(self) -> None:
            nonlocal index, micros
            if self.qty < 0 or self.unit_price < 0:
                raise InvalidValueError("qty and unit_price are required")
            micros += self.qty * self.unit_price
            _check_sum(micros)
            index += 1

    try:
        msgspec.json.Decoder(list[Order], dec_hook=_parse_field, float_hook=parse_decimal).decode(body)
    except InvalidValueError as error:
        raise Problem(400, "invalid_order", f"order {index}: {error}") from None
    except msgspec.ValidationError as error:
        if str(error).startswith("Expected `object`, got `null`"):
            raise Problem(400, "invalid_order", f"order {index}: expected an object, not null") from None
        raise
