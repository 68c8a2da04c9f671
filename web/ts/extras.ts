/** Gives the app the crate in `web/extras`, which is fetched after the first result. */

import init from "vmsslint-extras";
import wasmPath from "vmsslint-extras/vmsslint-extras_bg.wasm.gz";
import { fetchWasm } from "./wasm.ts";

export { compress, hunks } from "vmsslint-extras";

let loading: Promise<void> | undefined;
let isLoaded = false;

export function hasExtras(): boolean {
  return isLoaded;
}

/** After a failure, the next call tries again. */
export function loadExtras(): Promise<void> {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw new Error(`A part of the page could not be loaded: ${error}`);
  });
  return loading;
}

async function load(): Promise<void> {
  await init({ module_or_path: await fetchWasm(new URL(wasmPath, import.meta.url)) });
  isLoaded = true;
}
