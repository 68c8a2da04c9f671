/**
 * The seam between the Yew app in `web/src` and the scripts that put it on a page.
 *
 * The app knows nothing of workers, custom elements or frames. It gets a `Host` and gives back an
 * `App`. Whatever crosses is plain JSON data, in the shape that the command line prints.
 */

import type { File, Options, Report } from "vmsslint";
import type { createEditor } from "./editor.ts";
import type { Method } from "./engine/protocol.ts";

/**
 * Exported by the app's WebAssembly. It adds its own elements to `root`, which is open
 * and empty, and may be mounted on the same root again after `destroy`.
 */
export type Mount = (root: ShadowRoot, host: Host) => App;

export interface Host {
  /**
   * A `page` owns the window, its address and its storage. An `embed` touches none of them, is as
   * tall as its content, and inherits no style from the element that holds it.
   */
  view: "page" | "embed";
  /**
   * Runs one of the npm package's functions. Calls are answered in order. The promise rejects with
   * an `Error` when the engine failed to load or trapped, and the next call starts a new engine.
   */
  call(method: Method, ...args: unknown[]): Promise<unknown>;
  createEditor: typeof createEditor;
  settings: Settings;
  /** The first input. It is empty on a `page`, which finds its own in a link or a draft. */
  files: File[];
  /**
   * For an `embed`, the fragment of a share link with its `#`, to open in place of `files`. It is
   * empty when there is none.
   */
  link: string;
  /** Called at once after each change to the files. */
  onFiles(files: File[]): void;
  /** Called with the report of each analysis. */
  onReport(report: Report): void;
}

export interface Settings {
  theme: "auto" | "light" | "dark";
  readOnly: boolean;
  /** Members that are left out have their defaults. */
  options: Options;
}

export interface App {
  setFiles(files: File[]): void;
  configure(settings: Settings): void;
  /** Offers a new release. `accept` reloads the page, so the app saves its draft first. */
  offerUpdate(accept: () => void): void;
  destroy(): void;
}
