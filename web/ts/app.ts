/** The app's large scripts: the editor, the styles, and the glue of its WebAssembly. */

import init, { mount } from "vmsslint-web";
import css from "../styles/app.css";
import { createEditor } from "./editor.ts";
import { call } from "./engine/client.ts";
import type { App, Host } from "./host.ts";

/** Takes the part of a `Host` that differs from view to view. */
export type MountView = (root: ShadowRoot, host: Omit<Host, "call" | "createEditor">) => App;

// Adopted rather than put in an element, which a strict content security policy would block.
const styles = new CSSStyleSheet();
styles.replaceSync(css);

export async function start(module: WebAssembly.Module): Promise<MountView> {
  await init({ module_or_path: module });
  return (root, host) => {
    root.replaceChildren();
    root.adoptedStyleSheets = [styles];
    return mount(root, { ...host, call, createEditor });
  };
}
