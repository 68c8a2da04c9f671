/** Takes a WebAssembly module apart into the layout that `web/ts/packed.ts` describes. */

import * as packed from "../../web/ts/packed.ts";
import { Cursor, STREAMS, type Streams } from "../../web/ts/packed.ts";

const CODE_SECTION = 10;
const ADD = 0x6a;
/** The data lies above the stack, where an address takes this many bytes. */
const ADDRESS_BYTES = 4;

export function split(wasm: Uint8Array): Uint8Array {
  const [start, end] = codeSection(wasm);
  // Escapes at most double the code, and an instruction that is cut off adds two numbers.
  const cursors = STREAMS.map((name) => [name, new Cursor(new Uint8Array(2 * wasm.length))]);
  const streams: Streams<Cursor> = Object.fromEntries(cursors);
  for (const byte of [...wasm.subarray(0, start), ...wasm.subarray(end)]) streams.other.write(byte);
  splitCode(new Cursor(wasm.subarray(start, end)), streams);

  const parts = STREAMS.map((name) => streams[name].bytes.subarray(0, streams[name].at));
  const header = Buffer.alloc(4 * (3 + parts.length));
  const starts = parts.map((_, at) => Buffer.concat([header, ...parts.slice(0, at)]).length);
  for (const [at, number] of [wasm.length, start, end, ...starts].entries()) {
    header.writeUInt32LE(number, 4 * at);
  }
  return Buffer.concat([header, ...parts]);
}

function splitCode(from: Cursor, { instructions, locals, offsets, addresses }: Streams<Cursor>) {
  let [local, frame] = [0, 0];
  while (!from.isAtEnd) {
    const code = from.read();
    const length = code === packed.CONSTANT ? numberLength(from) : 0;
    if (code >= packed.ESCAPE && code <= packed.ADDRESS) {
      instructions.write(packed.ESCAPE);
      instructions.write(code);
    } else if (code === packed.LOCAL_GET && from.bytes[from.at] === frame) {
      instructions.write(packed.FRAME);
      local = from.read();
    } else if (length === ADDRESS_BYTES) {
      instructions.write(packed.ADDRESS);
      from.copyNumber(addresses);
    } else if (length > 0 && from.bytes[from.at + length] === ADD) {
      instructions.write(packed.OFFSET);
      from.copyNumber(offsets);
    } else {
      instructions.write(code);
      if (packed.namesLocal(code)) local = from.copyNumber(locals);
      if (packed.hasNumber(code) || packed.accessesMemory(code)) from.copyNumber(instructions);
      if (packed.accessesMemory(code)) from.copyNumber(offsets);
      if (code === packed.GLOBAL_SET) frame = local;
    }
  }
}

/** Where the code starts and ends. A section is its kind, its length and its content. */
function codeSection(wasm: Uint8Array): [number, number] {
  const cursor = new Cursor(wasm, 8);
  while (!cursor.isAtEnd) {
    const kind = cursor.read();
    const start = cursor.at + numberLength(cursor);
    const digits = wasm.subarray(cursor.at, start);
    cursor.at = start + digits.reduceRight((length, digit) => length * 128 + (digit % 128), 0);
    if (kind === CODE_SECTION) return [start, cursor.at];
  }
  throw new Error("The module has no code.");
}

function numberLength({ bytes, at }: Cursor): number {
  return bytes.subarray(at).findIndex((byte) => byte < 0x80) + 1;
}
