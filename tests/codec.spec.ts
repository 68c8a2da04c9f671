import { randomBytes } from "node:crypto";
import { deflateSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { inflate, toBase64 } from "../web/ts/codec.ts";

test("bytes of any length are written as URL-safe base64, and read back", async () => {
  for (const length of [0, 1, 2, 3, 200_000]) {
    const bytes = randomBytes(length);
    const packed = deflateSync(bytes);
    expect(toBase64(packed)).toBe(packed.toString("base64url"));
    expect(bytes.equals(await inflate(toBase64(packed), length))).toBe(true);
  }
});

test("one byte more than the limit is too much", async () => {
  expect(await inflate(toBase64(deflateSync(Buffer.alloc(1001))), 1000)).toBeNull();
});
