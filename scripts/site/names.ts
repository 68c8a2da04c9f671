import { readFile, writeFile } from "node:fs/promises";

const GENERATED = /(__wbg_\w+_|wasm_bindgen_)[0-9a-f]{16}\w*/g;

/**
 * Numbers the names that wasm-bindgen made up for a WebAssembly file and its script, because they
 * compress badly. Each name keeps its length, so nothing else in the file has to move.
 */
export async function numberNames(wasmPath: string, scriptPath: string): Promise<void> {
  const script = await readFile(scriptPath, "latin1");
  const names = [...new Set(script.match(GENERATED))];
  const numbered = (name: string) => {
    return names.includes(name) ? String(names.indexOf(name)).padStart(name.length, "_") : name;
  };
  const wasm = await readFile(wasmPath, "latin1");
  await writeFile(scriptPath, script.replace(GENERATED, numbered), "latin1");
  await writeFile(wasmPath, wasm.replace(GENERATED, numbered), "latin1");
}
