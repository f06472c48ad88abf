"""Exact prices, as integer millionths."""

import decimal
from decimal import Decimal

MICROS_PER_CENT = 10_000
_PRICE_UPPER_BOUND = Decimal(10**12)
# Never rounds a number that fits in a body. An exponent beyond these limits yields infinity or raises.
EXACT = decimal.Context(prec=decimal.MAX_PREC, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX, traps=[decimal.Underflow])


class InvalidValueError(ArithmeticError):
    """A well-typed value that fails validation. msgspec propagates it, but wraps a TypeError in its own error."""


def parse_decimal(literal: str) -> Decimal:
    try:
        return EXACT.create_decimal(literal)
    except decimal.Underflow:
        return _PRICE_UPPER_BOUND  # out of range too


def parse_price_micros(price: object) -> int:
    if type(price) is not Decimal:
        if price is None:
            raise InvalidValueError("unit_price cannot be null")
        if type(price) is not int:
            raise TypeError("expected a number")
        price = Decimal(price)
    if 0 <= price < _PRICE_UPPER_BOUND:
        scaled = price.scaleb(6, EXACT)
        if (micros := int(scaled)) == scaled:
            return micros
    raise InvalidValueError("unit_price must be 0 or more, with at most 12 integer digits and 6 fraction digits")


def round_to_cents(micros: int) -> int:
    """Rounds half up."""
    return (micros + MICROS_PER_CENT // 2) // MICROS_PER_CENT
