import { createTypeProblem, parseJson, readArray } from "./json.ts";

/** Parses an array in batches of about batchLength characters, since one parse of 32 MiB can exhaust a worker's heap. */
export function* parseArrayInBatches(text: string, batchLength = 256 << 10): Generator<unknown[]> {
  for (let start = 0; start <= text.length;) {
    const end = text.length - start > batchLength ? findSeparator(text, start, batchLength) : text.length;
    const [prefix, suffix] = [start > 0 ? "[" : "", end < text.length ? "]" : ""];
    const batch = readArray("the body", parseJson(prefix + text.slice(start, end) + suffix));
    if (batch.length === 0 && (prefix || suffix)) throw createTypeProblem("the body", "an array with no extra comma");
    yield batch;
    start = end + 1;
  }
}

/** Returns the index of the array's first comma at or after start + minLength, or text.length if it has none. */
function findSeparator(text: string, start: number, minLength: number): number {
  let depth = start > 0 ? 1 : 0;
  let isInString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '"') isInString = !isInString;
    else if (character === "\\") index++;
    else if (isInString) continue;
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
    else if (character === "," && depth === 1 && index >= start + minLength) return index;
  }
  return text.length;
}
