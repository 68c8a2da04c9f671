import { readFile, writeFile } from "node:fs/promises";
import type { Metafile } from "esbuild";
import { minify } from "terser";

/** Minifies a build's scripts once more. Terser finds a little that esbuild does not. */
export async function squeeze({ outputs }: Metafile): Promise<void> {
  for (const path of Object.keys(outputs).filter((output) => output.endsWith(".js"))) {
    const script = await readFile(path, "utf8");
    const { code } = await minify(script, { module: true, ecma: 2020, compress: { passes: 2 } });
    await writeFile(path, code ?? script);
  }
}
