import { readItems } from "./items.ts";
import { parseJson, readInt64, readObject, readString } from "./json.ts";
import { hasControlCharacter } from "./params.ts";
import { Problem } from "./problem.ts";
import type { Settings } from "./settings.ts";
import type { Store } from "./store.ts";
import type { Upstream } from "./upstream.ts";

const MAX_QUANTITY = 10_000;

/** One price query, then one tax call. The limits on items, quantities and prices keep every total below 2^53. */
export async function createQuote(body: string, store: Store, upstream: Upstream, settings: Settings) {
  const cart = readObject("the body", parseJson(body));
  const region = readString("region", cart.region ?? settings.defaultRegion);
  const quantities = mergeQuantities(
    readItems(cart.items, "invalid_cart", (item) => ({
      sku: readString("sku", item.sku ?? ""),
      qty: Number(readInt64("qty", item.qty ?? 0)),
    })),
  );
  const prices = await store.findPrices([...quantities.keys()]);

  const lines = [];
  let subtotalCents = 0;
  let taxableCents = 0;
  for (const [sku, qty] of quantities) {
    const price = prices.get(sku);
    if (!price) throw new Problem(400, "unknown_sku", `unknown sku "${sku}"`);
    const lineCents = price.price_cents * qty;
    lines.push({ sku, qty, unit_price_cents: price.price_cents, line_total_cents: lineCents });
    subtotalCents += lineCents;
    if (price.taxable) taxableCents += lineCents;
  }

  const taxCents = await upstream.calculateTax(taxableCents, region);
  return {
    lines,
    subtotal_cents: subtotalCents,
    tax_cents: taxCents,
    total_cents: subtotalCents + taxCents,
    currency: settings.currency,
  };
}

/** Validates items and sums each SKU's quantity, in order of first occurrence. */
function mergeQuantities(items: { sku: string; qty: number }[]): Map<string, number> {
  const quantities = new Map<string, number>();
  for (const [index, { sku, qty }] of items.entries()) {
    if (!sku || hasControlCharacter(sku)) {
      throw new Problem(400, "invalid_cart", `item ${index} requires a sku with no control character`);
    }
    const mergedQuantity = (quantities.get(sku) ?? 0) + qty;
    if (qty < 1 || mergedQuantity > MAX_QUANTITY) {
      const detail = `item ${index} requires a qty of 1 or more, and at most ${MAX_QUANTITY} for its SKU`;
      throw new Problem(400, "invalid_cart", detail);
    }
    quantities.set(sku, mergedQuantity);
  }
  return quantities;
}
