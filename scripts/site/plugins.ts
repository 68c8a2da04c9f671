/** Plugins for esbuild, which let scripts import what is no script. */

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync as zopfli } from "@gfx/zopfli";
import { build, type Plugin } from "esbuild";

/** Makes the import of `name.wasm.gz` give the path of a gzipped copy of `name.wasm` in a folder. */
export function gzippedWasm(folder: string, minify: boolean): Plugin {
  return {
    name: "gzipped-wasm",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\.wasm\.gz$/ }, ({ path }) => ({ path, namespace: "gzipped" }));
      onLoad({ filter: /./, namespace: "gzipped" }, async ({ path }) => {
        const wasm = readFileSync(join(folder, basename(path, ".gz")));
        // Zopfli's gzip is 5% smaller than zlib's, and takes seconds.
        const contents = minify ? await zopfli(wasm, { numiterations: 1 }) : gzipSync(wasm);
        return { contents, loader: "file" };
      });
    },
  };
}

/** Makes the import of a style sheet give its text, with all that it imports. */
export function cssAsText(minify: boolean): Plugin {
  return {
    name: "css-as-text",
    setup({ onLoad }) {
      onLoad({ filter: /\.css$/ }, async ({ path }) => {
        const { outputFiles } = await build({
          entryPoints: [path],
          bundle: true,
          minify,
          write: false,
        });
        return { contents: outputFiles[0]?.text, loader: "text" };
      });
    },
  };
}

/** Makes a module whose default export holds the text of each file in a folder, by its name. */
export function textsOf(module: RegExp, folder: string): Plugin {
  return {
    name: "texts-of",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: module }, ({ path }) => ({ path, namespace: "texts" }));
      onLoad({ filter: module, namespace: "texts" }, () => {
        const entry = (name: string) => [name, readFileSync(join(folder, name), "utf8")];
        const texts = Object.fromEntries(readdirSync(folder).map(entry));
        return { contents: `export default ${JSON.stringify(texts)}` };
      });
    },
  };
}
