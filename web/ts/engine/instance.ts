/** One instance of the engine. Each evaluation of this module has its own memory. */

import init, * as vmsslint from "vmsslint";
import wasmPath from "vmsslint/vmsslint_bg.wasm.gz";
import { fetchWasm } from "../wasm.ts";
import type { Answer, Call } from "./protocol.ts";

// A worker would otherwise wait for its first call, from a page that is busy starting the app.
const loading = init({ module_or_path: fetchWasm(new URL(wasmPath, import.meta.url)) });
// A failure is reported in the answer to that call.
loading.catch(() => undefined);

export async function answer({ method, args }: Call): Promise<Answer> {
  try {
    await loading;
  } catch (error) {
    return { error: `The engine could not be loaded: ${error}`, broken: true };
  }
  try {
    return { result: Reflect.apply(vmsslint[method], undefined, args) };
  } catch (error) {
    // A bad argument is refused before any work starts. After anything else, memory is suspect.
    return error instanceof TypeError
      ? { error: error.message, broken: false }
      : { error: `The engine stopped: ${error}`, broken: true };
  }
}
