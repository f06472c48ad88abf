import { readArray, readObject } from "./json.ts";
import { Problem } from "./problem.ts";

const MAX_ITEM_COUNT = 500;

/** Reads the items of a cart or an order. A type error in any item takes precedence over a wrong item count. */
export function readItems<Item>(
  value: unknown,
  errorCode: string,
  readItem: (fields: Record<string, unknown>) => Item,
): Item[] {
  const items = readArray("items", value ?? []).map((item) => readItem(readObject("an item", item ?? {})));
  if (items.length === 0 || items.length > MAX_ITEM_COUNT) {
    throw new Problem(400, errorCode, `items must contain 1 to ${MAX_ITEM_COUNT} entries`);
  }
  return items;
}
