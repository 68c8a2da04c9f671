/** Everything that is large. A page fetches this module only when it has a view to show. */

import init, { mount } from "vmsslint-web";
import wasmPath from "vmsslint-web/vmsslint-web_bg.wasm.gz";
import css from "../styles/app.css";
import { createEditor } from "./editor.ts";
import { call } from "./engine/client.ts";
import type { App, Host } from "./host.ts";
import { fetchWasm } from "./wasm.ts";

/** The part of a `Host` that differs from view to view. */
export type ViewHost = Omit<Host, "call" | "createEditor">;

// Adopted rather than put in an element, which a strict content security policy would block.
const styles = new CSSStyleSheet();
styles.replaceSync(css);

let loading: Promise<unknown> | undefined;

/** Loads the app once, however many views ask, and gives the function that mounts it. */
export async function load(): Promise<(root: ShadowRoot, host: ViewHost) => App> {
  // This makes the engine load while the app does. If it fails, the app's own call tries again.
  if (!loading) call("analyze", {}).catch(() => undefined);
  loading ??= fetchWasm(new URL(wasmPath, import.meta.url))
    .then((response) => init({ module_or_path: response }))
    .catch((error) => {
      // The next view to open tries again.
      loading = undefined;
      throw error;
    });
  await loading;
  return (root, host) => {
    root.replaceChildren();
    root.adoptedStyleSheets = [styles];
    return mount(root, { ...host, call, createEditor });
  };
}
