/** Plugins for esbuild that keep the first download small. */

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
