/** Trunk's post-build hook: turns the staged app and the built engines into the finished site. */

import { readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { initSync, rules } from "../../pkg/vmsslint.js";
import { numberNames } from "./names.ts";
import { cssAsText, ownCopy, plainBytes, prebuilt, textsOf } from "./plugins.ts";
import { writeServiceWorker } from "./service-worker.ts";
import { squeeze } from "./squeeze.ts";
import { pack, xz } from "./xz.ts";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("Trunk runs this script. Use scripts/build.");

const isRelease = process.env.TRUNK_PROFILE === "release";
const stagedGlue = join(site, "vmsslint-web.js");
const stagedWasm = join(site, "vmsslint-web_bg.wasm");
const packedApp = join(site, "vmsslint-web_bg.wasm.xz");
const packedEngine = join(site, "vmsslint_bg.wasm.xz");
await numberNames(stagedWasm, stagedGlue);
await pack(stagedWasm, packedApp, isRelease);
await numberNames("target/page-engine/vmsslint_bg.wasm", "target/page-engine/vmsslint.js");
await pack("target/page-engine/vmsslint_bg.wasm", packedEngine, isRelease);
const packedRules = join(site, "rules.json.xz");
initSync({ module: await readFile("pkg/vmsslint_bg.wasm") });
await writeFile(packedRules, xz(JSON.stringify(rules()), isRelease));

const extrasGlue = join(site, "vmsslint-extras.js");
const extrasWasm = join(site, "vmsslint-extras_bg.wasm");
const packedExtras = `${extrasWasm}.xz`;
await pack(extrasWasm, packedExtras, isRelease);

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
  loader: { ".xz": "file" },
  alias: {
    vmsslint: "./target/page-engine/vmsslint.js",
    "vmsslint/rules.json.xz": packedRules,
    "vmsslint/vmsslint_bg.wasm.xz": packedEngine,
    "vmsslint-web": stagedGlue,
    "vmsslint-web/vmsslint-web_bg.wasm.xz": packedApp,
    "vmsslint-extras": extrasGlue,
    "vmsslint-extras/vmsslint-extras_bg.wasm.xz": packedExtras,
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

// The page and the worker both unpack WebAssembly, and fetch the code for that once.
const unpack = "web/ts/unpack.ts";
const unpacker = await build({
  ...shared,
  entryPoints: [unpack],
  charset: "utf8",
  plugins: [plainBytes(/xz-decompress/)],
});
const oneUnpacker = prebuilt(/\/unpack\.ts$/, outputOf(unpacker.metafile, unpack));

// The engine's scripts share no chunk, because a fresh import has to give a fresh engine.
const worker = "web/ts/engine/worker.ts";
const instance = "web/ts/engine/instance.ts";
const engine = await build({ ...shared, entryPoints: [worker, instance], plugins: [oneUnpacker] });

const page = "web/ts/page.ts";
const embed = "web/ts/embed.ts";
const views = await build({
  ...shared,
  entryPoints: [page, embed],
  splitting: true,
  plugins: [
    oneUnpacker,
    cssAsText(isRelease),
    textsOf(/^vmsslint-examples$/, "web/examples"),
    ownCopy(/editor.commands\.ts$/, "@codemirror/commands"),
  ],
  define: {
    WORKER_SCRIPT: JSON.stringify(outputOf(engine.metafile, worker)),
    INSTANCE_SCRIPT: JSON.stringify(outputOf(engine.metafile, instance)),
  },
});
for (const { metafile } of isRelease ? [unpacker, engine, views] : []) await squeeze(metafile);

const staged = [stagedGlue, stagedWasm, extrasGlue, extrasWasm];
const packed = [packedApp, packedEngine, packedRules, packedExtras];
await Promise.all([...staged, ...packed].map((path) => rm(path)));

await writeFile(join(site, "embed.js"), `import "./assets/${outputOf(views.metafile, embed)}";\n`);

const script = `assets/${outputOf(views.metafile, page)}`;
const html = await readFile(join(site, "index.html"), "utf8");
// When it injects no script, Trunk leaves its own instruction in the page. Comments go too.
const finished = html.replace(page, script).replace(/\s*<(link data-trunk|!--)[^>]*>/g, "");
await writeFile(join(site, "index.html"), finished);
await writeServiceWorker(site, script);
