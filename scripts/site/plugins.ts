/** Plugins for esbuild that keep the first download small. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";

/** Makes each import of a module an import of the file that an earlier build made of it. */
export function prebuilt(module: RegExp, file: string): Plugin {
  return {
    name: "prebuilt",
    setup({ onResolve }) {
      onResolve({ filter: module }, () => ({ path: `./${file}`, external: true }));
    },
  };
}

/**
 * Gives a module its own copy of what it uses of a package. esbuild splits a bundle between files,
 * and a package that is one file would otherwise come whole, with all that it imports.
 */
export function ownCopy(module: RegExp, packageName: string): Plugin {
  const othersApart: Plugin = {
    name: "others-apart",
    setup({ onResolve }) {
      onResolve({ filter: /./ }, ({ path, kind }) => {
        const isCopied = kind === "entry-point" || path === packageName;
        return isCopied ? undefined : { external: true, sideEffects: false };
      });
    },
  };
  return {
    name: "own-copy",
    setup({ onLoad }) {
      onLoad({ filter: module }, async ({ path }) => {
        const { outputFiles } = await build({
          entryPoints: [path],
          bundle: true,
          format: "esm",
          write: false,
          plugins: [othersApart],
        });
        return { contents: outputFiles[0]?.text };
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

/** Writes the base64 data in a script as plain bytes, in which gzip finds far more that repeats. */
export function plainBytes(module: RegExp): Plugin {
  const plain = (_: string, base64: string) => `base64," + btoa(${JSON.stringify(atob(base64))})`;
  return {
    name: "plain-bytes",
    setup({ onLoad }) {
      onLoad({ filter: module }, ({ path }) => {
        return { contents: readFileSync(path, "utf8").replace(/base64,([\w+/=]+)"/, plain) };
      });
    },
  };
}
