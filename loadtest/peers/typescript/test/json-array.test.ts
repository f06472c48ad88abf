import assert from "node:assert/strict";
import { test } from "node:test";
import { parseArrayInBatches } from "../src/json-array.ts";

test("every batchLength yields the elements that JSON.parse returns", () => {
  for (const text of [" [ ] ", String.raw` [{"a":[1,2],"b":"],\",\\"}, "{," ,[3,{}],null] `]) {
    for (let batchLength = 0; batchLength <= text.length; batchLength++) {
      assert.deepEqual([...parseArrayInBatches(text, batchLength)].flat(), JSON.parse(text));
    }
  }
});

test("every batchLength rejects a malformed array", () => {
  for (const text of ["", "[,1]", "[1,]", "[1,,2]", "[1,", "[1,2", "[1,2}", "[1],[2]", "[1][2,3]", '{"a":1,"b":2}']) {
    for (let batchLength = 0; batchLength <= text.length; batchLength++) {
      assert.throws(() => [...parseArrayInBatches(text, batchLength)], { code: "bad_json" }, text);
    }
  }
});

test("a batch ends at the first comma after batchLength characters", () => {
  assert.deepEqual([...parseArrayInBatches("[1,2,3,4,5]", 3)], [[1, 2], [3, 4], [5]]);
});
