/** One instance of the engine. Each evaluation of this module has its own memory. */

import init, * as vmsslint from "vmsslint";
import wasmPath from "vmsslint/vmsslint_bg.wasm.gz";
import { fetchWasm } from "../wasm.ts";
import type { Answer, Call } from "./protocol.ts";

let loading: Promise<unknown> | undefined;

export async function answer({ method, args }: Call): Promise<Answer> {
  try {
    loading ??= init({ module_or_path: fetchWasm(new URL(wasmPath, import.meta.url)) });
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
