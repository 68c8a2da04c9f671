import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { split } from "../scripts/site/streams.ts";
import { joined } from "../web/ts/packed.ts";

const roundTrip = (wasm) => Buffer.from(joined(new Uint8Array(split(wasm)).buffer));

test("the engine is unpacked to the very bytes that were packed", () => {
  const wasm = readFileSync("pkg/vmsslint_bg.wasm");
  expect(roundTrip(wasm).equals(wasm)).toBe(true);
});

test("so is code of any other bytes, also when it ends inside an instruction", () => {
  const alphabet = [0x00, 0x02, 0x20, 0x22, 0x24, 0x28, 0x41, 0x6a, 0x80, 0xf0, 0xf1, 0xf3, 0xff];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return alphabet[seed % alphabet.length];
  };
  for (let round = 0; round < 2000; round++) {
    const code = Array.from({ length: round % 40 }, pick);
    const wasm = Buffer.from([0, 97, 115, 109, 1, 0, 0, 0, 10, code.length, ...code, 11, 1, 32]);
    expect(roundTrip(wasm).toString("hex")).toBe(wasm.toString("hex"));
  }
});
