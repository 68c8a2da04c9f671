/** The bundler writes a gzipped copy of the WebAssembly, and gives its path from the script. */
declare module "*.wasm.gz" {
  const path: string;
  export default path;
}

/** What Trunk makes of the Yew crate. */
declare module "vmsslint-web" {
  export default function init(options: { module_or_path: Response }): Promise<unknown>;
  export const mount: import("./host.ts").Mount;
  export function isSearched(path: string): boolean;
  export function isWanted(path: string): boolean;
}

/** What Trunk makes of the crate in `web/extras`. */
declare module "vmsslint-extras" {
  export default function init(options: { module_or_path: Response }): Promise<unknown>;
  export function compress(bytes: Uint8Array, level: number): Uint8Array;
  export function hunks(before: string, after: string): Uint32Array;
}

/** The text of each file in `web/examples`, by its name. */
declare module "vmsslint-examples" {
  const texts: Record<string, string>;
  export default texts;
}

/** The bundler gives the text of a style sheet, with all that it imports. */
declare module "*.css" {
  const text: string;
  export default text;
}
