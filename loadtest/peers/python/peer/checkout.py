"""Quotes a cart: one price query, then one tax call."""

from dataclasses import dataclass

import msgspec
import orjson

from peer.inputs import Int64, check_item_count, has_control_character, map_json_errors
from peer.problem import Problem
from peer.settings import Settings
from peer.store import Store
from peer.upstream import Upstream

MAX_QUANTITY = 10_000


class _Item(msgspec.Struct, gc=False):
    sku: str | None = None
    qty: Int64 | None = None


class _Cart(msgspec.Struct):
    items: list[_Item | None] | None = None
    region: str | None = None


_decode_cart = msgspec.json.Decoder(_Cart).decode


@dataclass(frozen=True)
class QuoteService:
    store: Store
    upstream: Upstream
    settings: Settings

    async def create_quote(self, body: bytearray) -> bytes:
        with map_json_errors():
            cart = _decode_cart(body)
        quantities = _merge_quantities(cart.items or [])
        prices = await self.store.find_prices(list(quantities))

        lines = []
        subtotal = taxable_total = 0
        for sku, qty in quantities.items():
            if sku not in prices:
                raise Problem(400, "unknown_sku", f"unknown sku {sku!r}")
            cents, taxable = prices[sku]
            lines.append({"sku": sku, "qty": qty, "unit_price_cents": cents, "line_total_cents": cents * qty})
            subtotal += cents * qty
            if taxable:
                taxable_total += cents * qty

        region = self.settings.default_region if cart.region is None else cart.region
        tax = await self.upstream.calculate_tax(taxable_total, region)
        return orjson.dumps(
            {
                "lines": lines,
                "subtotal_cents": subtotal,
                "tax_cents": tax,
                "total_cents": subtotal + tax,
                "currency": self.settings.currency,
            }
        )


def _merge_quantities(items: list[_Item | None]) -> dict[str, int]:
    """Validates items and sums each SKU's quantity, in order of first occurrence."""
    check_item_count(len(items), "invalid_cart")
    quantities: dict[str, int] = {}
    for index, item in enumerate(items):
        if item is None or not item.sku or has_control_character(item.sku):
            raise Problem(400, "invalid_cart", f"item {index} requires a sku with no control character")
        previous_quantity = quantities.get(item.sku, 0)
        if item.qty is None or not 1 <= item.qty <= MAX_QUANTITY - previous_quantity:
            raise Problem(
                400, "invalid_cart", f"item {index} requires a qty of 1 or more, and at most {MAX_QUANTITY} for its SKU"
            )
        quantities[item.sku] = previous_quantity + item.qty
    return quantities
