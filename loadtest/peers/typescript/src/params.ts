import { Problem } from "./problem.ts";

export type Query = Record<string, string | string[] | undefined>;

export const INT64_MAX = 2n ** 63n - 1n;

/** Returns the first value of the parameter, or "" if it is absent. */
export function getParam(query: Query, name: string): string {
  const value = query[name];
  return (Array.isArray(value) ? value[0] : value) ?? "";
}

/** Accepts only ASCII digits, with a value from minValue to maxValue. Otherwise it throws a Problem with errorCode. */
export function parseInteger(
  name: string,
  text: string,
  minValue: bigint,
  maxValue: bigint,
  errorCode: string,
): bigint {
  if (/^\d+$/.test(text)) {
    const value = BigInt(text);
    if (value >= minValue && value <= maxValue) return value;
  }
  throw new Problem(400, errorCode, `${name} "${text}" is not an integer from ${minValue} to ${maxValue}`);
}

export function hasControlCharacter(text: string): boolean {
  return /[^ -~\u0080-\uffff]/.test(text);
}
