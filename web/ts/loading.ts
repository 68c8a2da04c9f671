/** Fetches everything that is large, side by side, once a page has a view to show. */

import wasmPath from "vmsslint-web/vmsslint-web_bg.wasm.gz";
import type { MountView } from "./app.ts";
import { call } from "./engine/client.ts";
import { fetchWasm } from "./wasm.ts";

/** Browsers compile each function on its first call, which is most of a first check's time. */
const WARM_UP = `resource "azurerm_linux_virtual_machine_scale_set" "a" {
  sku = "Standard_D2s_v5"
}`;

let loading: Promise<MountView> | undefined;

/** Loads the app once, however many views ask, and gives the function that mounts it. */
export function loadApp(): Promise<MountView> {
  loading ??= load().catch((error) => {
    // The next view to open tries again.
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(): Promise<MountView> {
  // This starts the engine. If that fails, the app's own call tries again.
  call("analyze", { files: [{ name: "main.tf", text: WARM_UP }] }).catch(() => undefined);
  const [{ start }, module] = await Promise.all([
    import("./app.ts"),
    WebAssembly.compileStreaming(fetchWasm(new URL(wasmPath, import.meta.url))),
  ]);
  return start(module);
}
