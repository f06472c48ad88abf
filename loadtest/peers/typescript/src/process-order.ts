import { randomUUID } from "node:crypto";
import { readItems } from "./items.ts";
import { parseJson, readInt64, readObject, readString } from "./json.ts";
import { PRICE_RULE, readPriceMicros, roundToCents } from "./money.ts";
import { Problem } from "./problem.ts";
import { BACKEND_TIMEOUT_MS } from "./settings.ts";
import type { OrderItem, Warehouse } from "./warehouse.ts";

/** Reserves each item with one gRPC call, in order, under one deadline. */
export async function processOrder(body: string, requestId: unknown, warehouse: Warehouse) {
  const { items, totalCents } = readOrder(body);
  const orderId = typeof requestId === "string" && /^[!-~]{1,128}$/.test(requestId) ? requestId : randomUUID();
  const deadline = Date.now() + BACKEND_TIMEOUT_MS;
  const results = [];
  let status = "CONFIRMED";
  for (const item of items) {
    const result = await warehouse.reserveItem(orderId, item, deadline);
    if (!result) {
      status = "TIMED_OUT";
      break;
    }
    if (!result.reserved) status = "PARTIALLY_CONFIRMED";
    results.push(result);
  }
  return {
    order_id: orderId,
    status,
    total_amount: JSON.rawJSON(`${totalCents / 100n}.${String(totalCents % 100n).padStart(2, "0")}`),
    processed_at: new Date().toISOString(),
    confirmed_items: results,
  };
}

function readOrder(body: string): { items: OrderItem[]; totalCents: bigint } {
  const order = readObject("the body", parseJson(body));
  readString("customer_id", order.customer_id ?? "");
  const items = readItems(order.items, "invalid_order", (item) => ({
    itemId: readString("item_id", item.item_id ?? ""),
    sku: readString("sku", item.sku ?? ""),
    quantity: readInt64("quantity", item.quantity ?? 0),
    priceMicros: readPriceMicros(item.unit_price ?? 0),
  }));
  const itemIds = new Set<string>();
  let totalMicros = 0n;
  for (const [index, { itemId, sku, quantity, priceMicros }] of items.entries()) {
    if (!itemId || !sku || quantity < 1n) {
      throw createItemProblem(index, "requires an item_id, a sku and a positive quantity");
    }
    if (itemIds.has(itemId)) throw createItemProblem(index, `repeats item_id "${itemId}"`);
    if (priceMicros === undefined) throw createItemProblem(index, `requires a unit_price of ${PRICE_RULE}`);
    itemIds.add(itemId);
    totalMicros += quantity * priceMicros;
  }
  return { items, totalCents: roundToCents(totalMicros) };
}

function createItemProblem(index: number, violation: string): Problem {
  return new Problem(400, "invalid_order", `item ${index} ${violation}`);
}
