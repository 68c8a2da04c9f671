/** Trunk's post-build hook: turns the staged app and the engine in pkg/ into the finished site. */

import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { cssAsText, gzippedWasm, textsOf } from "./plugins.ts";
import { writeServiceWorker } from "./service-worker.ts";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("Trunk runs this script. Use scripts/build.");

const isRelease = process.env.TRUNK_PROFILE === "release";

// Whatever is in assets/ has its content's hash in its name, and may be cached for ever.
const shared = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: isRelease,
  outdir: site,
  assetNames: "assets/[name]-[hash]",
  chunkNames: "assets/[name]-[hash]",
  entryNames: "assets/[name]-[hash]",
  alias: {
    vmsslint: "./pkg/vmsslint.js",
    "vmsslint-web": join(site, "vmsslint-web.js"),
    // The app's Rust names the scripts that it calls by their paths.
    web: "./web",
  },
  // wasm-bindgen lists such a script once for each function.
  logOverride: { "duplicate-object-key": "silent" },
  metafile: true,
} satisfies BuildOptions;

/** The name of the file in assets/ that was made from an entry point. */
function outputOf({ outputs }: Metafile, entryPoint: string): string {
  const output = Object.keys(outputs).find((path) => outputs[path]?.entryPoint === entryPoint);
  if (!output) throw new Error(`Nothing was built from ${entryPoint}.`);
  return basename(output);
}

/** That file and the chunks that it imports, which a browser would find one after the other. */
function withChunks(metafile: Metafile, entryPoint: string): string[] {
  const output = Object.values(metafile.outputs).find((it) => it.entryPoint === entryPoint);
  const chunks = output?.imports.filter(({ kind }) => kind === "import-statement") ?? [];
  return [outputOf(metafile, entryPoint), ...chunks.map(({ path }) => basename(path))];
}

// The engine's scripts share no chunk, because a fresh import has to give a fresh engine.
const worker = "web/ts/engine/worker.ts";
const instance = "web/ts/engine/instance.ts";
const engine = await build({
  ...shared,
  entryPoints: [worker, instance],
  plugins: [gzippedWasm("pkg", isRelease)],
});

const page = "web/ts/page.ts";
const embed = "web/ts/embed.ts";
const views = await build({
  ...shared,
  entryPoints: [page, embed],
  splitting: true,
  plugins: [
    gzippedWasm(site, isRelease),
    cssAsText(isRelease),
    textsOf(/^vmsslint-examples$/, "web/examples"),
  ],
  define: {
    WORKER_SCRIPT: JSON.stringify(outputOf(engine.metafile, worker)),
    INSTANCE_SCRIPT: JSON.stringify(outputOf(engine.metafile, instance)),
  },
});

// What Trunk made of the Rust is in assets/ now.
const staged = (await readdir(site)).filter((name) => name.startsWith("vmsslint-"));
await Promise.all(staged.map((name) => rm(join(site, name))));

await writeFile(join(site, "embed.js"), `import "./assets/${outputOf(views.metafile, embed)}";\n`);

const script = `assets/${outputOf(views.metafile, page)}`;
const needed = new Set([page, "web/ts/app.ts"].flatMap((it) => withChunks(views.metafile, it)));
const preloads = [...needed].map(
  (name) => `  <link rel="modulepreload" href="assets/${name}">\n  `,
);
const html = await readFile(join(site, "index.html"), "utf8");
// When it injects no script, Trunk leaves its own instruction in the page. Comments go too.
const finished = html
  .replace(page, script)
  .replace(/\s*<(link data-trunk|!--)[^>]*>/g, "")
  .replace("</head>", `${preloads.join("")}</head>`);
await writeFile(join(site, "index.html"), finished);
await writeServiceWorker(site, script);
