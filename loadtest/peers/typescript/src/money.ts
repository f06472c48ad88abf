import { createTypeProblem, NumberLiteral } from "./json.ts";

export const PRICE_RULE = "0 or more, with at most 12 integer digits and 6 fraction digits";

const MICROS_PER_CENT = 10_000n;
const MAX_MICROS_DIGITS = 18;

/** Converts a field from parseJson to millionths, or returns undefined if it violates PRICE_RULE. */
export function readPriceMicros(value: unknown): bigint | undefined {
  // parseJson returns a double only for at most 9 + 6 digits, so the rounding is exact.
  if (typeof value === "number") return value >= 0 ? BigInt(Math.round(value * 1e6)) : undefined;
  if (!(value instanceof NumberLiteral)) throw createTypeProblem("unit_price", "a number");

  const [mantissa = "", exponent = "0"] = value.source.split(/e/i);
  const [integerDigits = "", fractionDigits = ""] = mantissa.split(".");
  const significand = /[1-9](?:\d*[1-9])?/.exec(integerDigits + fractionDigits);
  if (!significand) return 0n;
  const digitCount = integerDigits.length - significand.index + Number(exponent) + 6;
  if (mantissa.startsWith("-") || digitCount < significand[0].length || digitCount > MAX_MICROS_DIGITS)
    return undefined;
  return BigInt(significand[0].padEnd(digitCount, "0"));
}

/** Rounds half up. */
export function roundToCents(micros: bigint): bigint {
  return (micros + MICROS_PER_CENT / 2n) / MICROS_PER_CENT;
}

/** The least amount that rounds to more than 2^53-1 cents. */
export const UNSAFE_TOTAL_MICROS = 2n ** 53n * MICROS_PER_CENT - MICROS_PER_CENT / 2n;
