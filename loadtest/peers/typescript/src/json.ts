// Reads request bodies without losing the precision of a quantity or a price.
import { INT64_MAX } from "./params.ts";
import { Problem } from "./problem.ts";

/** The source text of a JSON number. */
export class NumberLiteral {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/**
 * Matches every document in which a double could misrepresent a field: one with an exponent, over 9 integer digits,
 * over 6 fraction digits, a quantity with a fraction such as 2.0, or an escape that could be a letter of its key.
 */
const NEEDS_SOURCE_TEXT = /:\s*-?(?:\d{10}|\d+\.\d{7}|[\d.]+[eE])|"q(?:uanti)?ty"\s*:\s*-?\d+\.|\\u00[67]/;

/** A numeric field is a NumberLiteral, or a number if the double is exact. A reviver is several times slower. */
export function parseJson(text: string): unknown {
  try {
    return NEEDS_SOURCE_TEXT.test(text) ? JSON.parse(text, reviveNumber) : JSON.parse(text);
  } catch {
    throw new Problem(400, "bad_json", "the body is not one JSON value");
  }
}

function reviveNumber(_key: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === "number" && context?.source ? new NumberLiteral(context.source) : value;
}

export function createTypeProblem(name: string, expectedType: string): Problem {
  return new Problem(400, "bad_json", `${name} must be ${expectedType}`);
}

export function readObject(name: string, value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value) || value instanceof NumberLiteral) {
    throw createTypeProblem(name, "an object");
  }
  return value as Record<string, unknown>;
}

export function readArray(name: string, value: unknown): unknown[] {
  if (!Array.isArray(value)) throw createTypeProblem(name, "an array");
  return value;
}

export function readString(name: string, value: unknown): string {
  if (typeof value !== "string") throw createTypeProblem(name, "a string");
  return value;
}

export function readInt64(name: string, value: unknown): bigint {
  if (Number.isInteger(value)) return BigInt(value as number);
  if (value instanceof NumberLiteral && /^-?\d{1,19}$/.test(value.source)) {
    const integer = BigInt(value.source);
    if (integer >= -INT64_MAX - 1n && integer <= INT64_MAX) return integer;
  }
  throw createTypeProblem(name, "a 64-bit integer");
}
