import { readFile, writeFile } from "node:fs/promises";

const HASH = /(?<=__wbg_\w+_|wasm_bindgen_|__wbindgen_cast_|__h)[0-9a-f]{16}/g;

/**
 * Numbers the hashes in the names that a WebAssembly file shares with its script, because hashes do
 * not compress. Each name keeps its length, so nothing else in the file has to move.
 */
export async function numberHashes(wasmPath: string, scriptPath: string): Promise<void> {
  const script = await readFile(scriptPath, "latin1");
  const hashes = [...new Set(script.match(HASH))];
  const numbered = (text: string) => {
    return text.replace(HASH, (hash) => {
      return hashes.includes(hash) ? String(hashes.indexOf(hash)).padStart(hash.length, "0") : hash;
    });
  };
  await writeFile(scriptPath, numbered(script), "latin1");
  await writeFile(wasmPath, numbered(await readFile(wasmPath, "latin1")), "latin1");
}
