import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { split } from "./streams.ts";

/** Packs a WebAssembly file for `fetchWasm` in `web/ts/unpack.ts`. */
export async function pack(from: string, to: string, isRelease: boolean): Promise<void> {
  await writeFile(to, xz(split(await readFile(from)), isRelease));
}

export function xz(input: Uint8Array | string, isRelease: boolean): Buffer {
  // Neither text nor WebAssembly is aligned, so `pb=0` suits them.
  const filter = `--lzma2=preset=${isRelease ? "6e" : "0"},pb=0`;
  const flags = ["--stdout", "--threads=1", "--check=crc32", filter];
  return execFileSync("xz", flags, { input, maxBuffer: Number.POSITIVE_INFINITY });
}
