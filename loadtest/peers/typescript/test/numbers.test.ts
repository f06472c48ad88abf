import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { parseJson, readInt64, readObject } from "../src/json.ts";
import { readPriceMicros } from "../src/money.ts";

function parseField(member: string): unknown {
  return Object.values(readObject("the body", parseJson(`{${member}}`)))[0];
}

test("a price of 1 to 18 digits is exact in decimal and exponent notation", () => {
  for (let seed = 0; seed < 5000; seed++) {
    const micros =
      createHash("sha256").update(String(seed)).digest().readBigUInt64BE() % 10n ** BigInt(1 + (seed % 18));
    const decimal = `${micros / 1_000_000n}.${String(micros % 1_000_000n).padStart(6, "0")}`;
    for (const literal of [decimal, `${decimal}000`, `${micros}e-6`]) {
      assert.equal(readPriceMicros(parseField(`"unit_price":${literal}`)), micros, literal);
    }
  }
});

test("a price is out of range even if its nearest double is in range", () => {
  for (const literal of ["1.00000000000000000001", "1e-999", "-1e-999", "1000000000000", "-0.5e1", "1e99999999999"]) {
    assert.equal(readPriceMicros(parseField(`"unit_price" :\n${literal}`)), undefined, literal);
  }
});

test("a quantity is exact up to 64 bits", () => {
  assert.equal(readInt64("qty", parseField('"qty":9223372036854775807')), 9223372036854775807n);
});

test("a quantity with a fraction, an exponent or over 64 bits is bad_json", () => {
  for (const member of ['"qty":2.0', '"quantity" : 2.0', '"q\\u0074y":2.0', '"qty":2e0', '"qty":9223372036854775808']) {
    assert.throws(() => readInt64("qty", parseField(member)), { code: "bad_json" }, member);
  }
});
