// These tests use the npm package as it is installed from its tarball, outside the checkout.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { expect, test } from "./support/fixtures.ts";
import { errorsIn, ROLLING, RULE } from "./support/rolling.ts";

test.describe.configure({ mode: "default" });

const files = [{ name: "main.tf", text: ROLLING }];
let project: string;

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "vmsslint-package-"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  const npm = (...args) => execFileSync("npm", args, { cwd: project, stdio: "pipe" });
  npm("pack", resolve("pkg"));
  const tarball = readdirSync(project).find((name) => name.endsWith(".tgz"));
  npm("install", "--offline", "--no-audit", `./${tarball}`);
});

test.afterAll(() => rmSync(project, { recursive: true }));

/** Runs a function in a Node process of the project, with the package as its first argument. */
function inNode(body: (vmsslint, argument) => unknown, argument = null) {
  const input = `import * as vmsslint from "vmsslint";
    console.log(JSON.stringify(await (${body})(vmsslint, ${JSON.stringify(argument)})));`;
  const options = { cwd: project, input, encoding: "utf8", maxBuffer: 1 << 26 };
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module"], options));
}

/** The program that scripts/test has built. */
function cliPath(): string {
  const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"]);
  return join(JSON.parse(String(metadata)).target_directory, "debug/vmsslint");
}

/** The command line's JSON report on a text that has an error. */
function fromCommandLine(text: string) {
  const command = ["check", "-", "--format", "json"];
  const cli = spawnSync(cliPath(), command, { input: text, encoding: "utf8" });
  expect(cli.status, cli.stderr).toBe(1);
  return JSON.parse(cli.stdout);
}

for (const input of ["rolling.tf", "rolling.json"]) {
  test(`the package gives the command line's report on ${input}`, () => {
    const text = readFileSync(`tests/inputs/${input}`, "utf8");
    const request = { files: [{ name: "<stdin>", text }] };
    const report = inNode(({ analyze }, request) => analyze(request), request);
    expect(errorsIn(report)).toEqual([RULE]);
    expect(report).toEqual(fromCommandLine(text));
  });
}

test("the command line differs only in leaving out a fix that holds a secret", () => {
  const extension = `extension {
    name                 = "script"
    publisher            = "Microsoft.Azure.Extensions"
    type                 = "CustomScript"
    type_handler_version = "2.1"
    protected_settings   = <<JSON
      { "commandToExecute": "run Open-Sesame C:\\x" }
    JSON
  }
  os_disk {`;
  const text = ROLLING.replace("os_disk {", extension);
  const printed = fromCommandLine(text);
  const report = inNode(({ analyze }, request) => analyze(request), {
    files: [{ name: "<stdin>", text }],
  });
  const holdsSecret = (value) => JSON.stringify(value).includes("Open-Sesame");
  expect(holdsSecret(report)).toBe(true);

  for (const finding of report.findings.filter(holdsSecret)) {
    finding.fixes = finding.fixes.filter((fix) => !holdsSecret(fix));
    finding.help = expect.stringContaining("`vmsslint fix");
  }
  expect(printed).toEqual(report);
});

test("a fix is applied, and the rules are listed", () => {
  const { after, names } = inNode(({ analyze, applyFix, rules }, files) => {
    const { fixes } = analyze({ files }).findings.find(({ severity }) => severity === "error");
    const after = analyze({ files: applyFix(files, fixes[0]) });
    return { after, names: rules().map(({ name }) => name) };
  }, files);
  expect(errorsIn(after)).toEqual([]);
  expect(names).toContain(RULE);
});

test("every rule's examples get the same verdict in WebAssembly", () => {
  const wrong = inNode(({ analyze, rules }) =>
    rules().flatMap(({ name, examples }) =>
      examples
        .filter(({ files, before, fails }) => {
          const { findings } = analyze({ files, before, options: { rules: { [name]: "on" } } });
          return findings.some(({ rule }) => rule === name) !== fails;
        })
        .map(() => name),
    ),
  );
  expect(wrong).toEqual([]);
});

test("the deepest nesting overflows no stack", () => {
  const counts = inNode(({ analyze }) =>
    [60, 500, 100_000].flatMap((depth) => {
      const lists = "[".repeat(depth) + "]".repeat(depth);
      const calls = `[${"concat(".repeat(depth)}'a'${")".repeat(depth)}]`;
      const resource = `{"type": "Microsoft.Compute/virtualMachineScaleSets", "name": "${calls}",
        "tags": ${lists}}`;
      return [
        `resource "azurerm_linux_virtual_machine_scale_set" "a" {\n  zones = ${lists}\n}`,
        `{"resources": [${resource}]}`,
      ].map((text) => analyze({ files: [{ name: "main", text }] }).version);
    }),
  );
  expect(counts).toEqual([1, 1, 1, 1, 1, 1]);
});

test("a bad argument is a TypeError that names it and repeats no text", () => {
  const errors = inNode(({ analyze, applyFix, explain, fixAll }) =>
    [
      () => analyze("hunter2"),
      () => analyze([{ name: "main.tf", text: "hunter2" }]),
      () => analyze({ file: [] }),
      () => analyze({ files: ["hunter2"] }),
      () => analyze({ files: [{ name: "main.tf" }] }),
      () => analyze({ options: { providerVersion: "4.0.0" } }),
      () => analyze({ options: { rules: { practice: "yes" } } }),
      () => applyFix([], undefined),
      () => fixAll({}, "all"),
      () => explain(5),
      () => analyze({ before: undefined, options: { rules: undefined, roots: [""] } }),
    ].map((call) => {
      try {
        return call() && "accepted";
      } catch (error) {
        return String(error);
      }
    }),
  );
  const invalid = (name, reason) =>
    expect.stringContaining(`TypeError: \`${name}\` is not valid: ${reason}`);
  expect(errors).toEqual([
    invalid("request", "expected an object; it may have files, before, options"),
    invalid("request", "expected an object"),
    invalid("request", "unknown member `file`"),
    invalid("request", "expected struct File"),
    invalid("request", "missing field `text`"),
    invalid("request.options", "unknown member `providerVersion`"),
    invalid("request", "expected one of `off`, `on`"),
    invalid("fix", "expected struct Fix"),
    invalid("safety", "expected one of `safe`, `review`"),
    invalid("message", "expected a string"),
    "accepted",
  ]);
  expect(errors.join()).not.toContain("hunter2");
});

test("the types accept right calls and refuse wrong ones", () => {
  const program = `import init, { analyze, rules, type Severity } from "vmsslint";
    await init();
    const report = analyze({ files: [], options: { rules: { practice: "on" } } });
    export const severities: Severity[] = report.findings.map((finding) => finding.severity);
    export const provider: string | null = report.scale_sets[0].provider;
    export const fails: boolean = rules()[0].examples[0].fails;
    // @ts-expect-error: A file has a text.
    analyze({ files: [{ name: "main.tf" }] });`;
  writeFileSync(join(project, "typed.ts"), program);
  const flags = "--noEmit --strict --module nodenext --target es2022 typed.ts".split(" ");
  const tsc = spawnSync(resolve("node_modules/.bin/tsc"), flags, { cwd: project });
  expect(tsc.status, String(tsc.stdout)).toBe(0);
});

test("the package runs in a browser, as it is and bundled", async ({ page, site }) => {
  const contents = `import init, { analyze } from "vmsslint";
    import wasm from "vmsslint/vmsslint_bg.wasm";
    await init({ module_or_path: new URL(wasm, import.meta.url) });
    export { analyze };`;
  await build({
    stdin: { contents, resolveDir: project },
    outfile: join(project, "bundled.js"),
    bundle: true,
    format: "esm",
    loader: { ".wasm": "file" },
  });
  site.folder = project;
  site.pages["/"] = "<!doctype html>";
  await page.goto(site.origin);

  const reports = await page.evaluate(
    async ([url, files]) => {
      const plain = await import(`${url}node_modules/vmsslint/vmsslint.js`);
      await plain.default();
      return [plain, await import(`${url}bundled.js`)].map(({ analyze }) => analyze({ files }));
    },
    [site.url, files],
  );
  expect(reports.map(errorsIn)).toEqual([[RULE], [RULE]]);
});
