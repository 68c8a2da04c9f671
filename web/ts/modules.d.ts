/** The bundler writes a gzipped copy of the WebAssembly, and gives its path from the script. */
declare module "*.wasm.gz" {
  const path: string;
  export default path;
}

/** What Trunk makes of the Yew crate. */
declare module "vmsslint-web" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export const mount: import("./host.ts").Mount;
  export function isSearched(path: string): boolean;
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
