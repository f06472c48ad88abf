import { readInt64, readObject } from "./json.ts";
import { parseArrayInBatches } from "./json-array.ts";
import { PRICE_RULE, readPriceMicros, roundToCents, UNSAFE_TOTAL_MICROS } from "./money.ts";
import { Problem } from "./problem.ts";

/** Validates orders and their fields in document order, so the first invalid value is reported. */
export function reportRevenue(body: string) {
  let orderCount = 0;
  let totalMicros = 0n;
  for (const orders of parseArrayInBatches(body)) {
    for (const order of orders) {
      totalMicros += calculateOrderMicros(order, orderCount);
      if (totalMicros >= UNSAFE_TOTAL_MICROS) throw createOrderProblem(orderCount, "the sum exceeds 2^53-1 cents");
      orderCount++;
    }
  }
  return { orders: orderCount, revenue_cents: Number(roundToCents(totalMicros)) };
}

function calculateOrderMicros(value: unknown, index: number): bigint {
  const order = readObject("an order", value ?? {});
  let quantity: bigint | undefined;
  let priceMicros: bigint | undefined;
  for (const key in order) {
    if (key === "qty") {
      quantity = readInt64(key, order.qty ?? -1);
      if (quantity < 0n) throw createOrderProblem(index, "qty must be 0 or more");
    } else if (key === "unit_price") {
      priceMicros = readPriceMicros(order.unit_price ?? -1);
      if (priceMicros === undefined) throw createOrderProblem(index, `unit_price must be ${PRICE_RULE}`);
    }
  }
  if (quantity === undefined || priceMicros === undefined) {
    throw createOrderProblem(index, "qty and unit_price are required");
  }
  return quantity * priceMicros;
}

function createOrderProblem(index: number, rule: string): Problem {
  return new Problem(400, "invalid_order", `order ${index}: ${rule}`);
}
