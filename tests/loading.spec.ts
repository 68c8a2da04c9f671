import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { editor, expect, findings, paste, test } from "./support/fixtures.ts";
import { openPortal } from "./support/portal.ts";
import { ROLLING, RULE } from "./support/rolling.ts";

// The goal is 1.6 MB, which the page exceeds. This keeps it from growing further unnoticed.
const CEILING_BYTES = 1_950_000;

test.use({ serviceWorkers: "block" });

test("what is loaded before the first result stays below its ceiling", async ({ page, site }) => {
  // The result has to come without these, which are fetched once it is on screen.
  await page.route(/extras/, () => {});
  await page.goto("./");
  await paste(page, ROLLING);
  await expect(findings(page, RULE)).toBeVisible();

  const folder = new URL(site.url).pathname;
  const files = [...new Set(site.requests)].map((path) => path.slice(folder.length));
  const sizes = files.map((file) => {
    const bytes = readFileSync(`dist/${file || "index.html"}`);
    return (file.endsWith(".gz") ? bytes : gzipSync(bytes)).length;
  });
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`${total} gzipped bytes before the first result, of ${CEILING_BYTES} allowed`);
  expect(files.filter((file) => file.includes(".wasm"))).toHaveLength(2);
  expect(total).toBeLessThanOrEqual(CEILING_BYTES);
});

test("the page works on a host that sends .gz files with Content-Encoding", async ({
  page,
  site,
}) => {
  site.labelsGzip = true;
  const engine = page.context().waitForEvent("response", (it) => /vmsslint_bg/.test(it.url()));
  await page.goto("./");
  await paste(page, ROLLING);
  await expect(findings(page, RULE)).toBeVisible();
  expect((await engine).headers()["content-encoding"]).toBe("gzip");
});

test("the page's policy refuses inline scripts and other origins", async ({
  page,
  portal,
  problems,
}) => {
  await page.goto("./");
  await expect(editor(page)).toBeVisible();
  expect(problems).toEqual([]);

  await page.evaluate(async (origin) => {
    const script = Object.assign(document.createElement("script"), { text: "ran = true" });
    document.head.append(script);
    await fetch(origin, { mode: "no-cors" }).catch(() => {});
  }, portal.origin);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(portal.requests).toEqual([]);
  await page.close();
  expect(problems.splice(0)).not.toEqual([]);
});

test("the page says what to do when its script does not arrive", async ({ page, site }) => {
  site.failing = /\.js$/;
  await page.goto("./");
  await expect(page.getByText("check your connection and reload")).toBeVisible();
});

for (const [part, failing] of [
  ["script", /\/app-/],
  ["WebAssembly", /vmsslint-web_bg/],
]) {
  test(`the page says so when the app's ${part} does not arrive`, async ({ page, site }) => {
    site.failing = failing;
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText("vmsslint could not be loaded");
  });
}

test("an element that cannot load keeps its text in sight", async ({ page, site }) => {
  site.failing = /\.gz$/;
  await openPortal(page, site, site, `<vmss-lint>${ROLLING}</vmss-lint>`);
  await expect(page.getByRole("alert")).toContainText("vmsslint could not be loaded");
  await expect(page.locator("vmss-lint pre")).toHaveText(ROLLING);
});

test("an engine that did not load is fetched again", async ({ page, site }) => {
  site.failing = /vmsslint_bg/;
  await page.goto("./");
  await paste(page, ROLLING);
  await expect(page.getByText("The engine could not be loaded")).toBeVisible();
  site.failing = undefined;
  await editor(page).press("Enter");
  await expect(findings(page, RULE)).toBeVisible();
});

test("a rule reference that did not load is asked for again", async ({ page, site }) => {
  site.failing = /vmsslint_bg/;
  await page.goto("./");
  await page.getByRole("button", { name: "Rules", exact: true }).click();
  await expect(page.getByText("The rules could not be loaded.")).toBeVisible();
  site.failing = undefined;
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("specialized-image-with-os-profile").first()).toBeVisible();
});

for (const [fault, body] of [
  ["empty", ""],
  ["a login page", "<!doctype html><title>Sign in</title>"],
]) {
  test(`the page says so when the engine's file is ${fault}`, async ({ page, site }) => {
    const engine = readdirSync("dist/assets").find((name) => /^vmsslint_bg/.test(name));
    site.pages[new URL(`assets/${engine}`, site.url).pathname] = body;
    await page.goto("./");
    await paste(page, ROLLING);
    await expect(page.getByText("The engine could not be loaded")).toBeVisible();
  });
}

/** Makes each engine trap on a word, and stay broken afterwards as a real one might. */
function plantTrap() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const { module, instance } = await instantiate(...args);
    let broken = false;
    const analyze = (request) => {
      broken ||= JSON.stringify(request).includes("TRAP");
      if (broken) throw new WebAssembly.RuntimeError("planted");
      return instance.exports.analyze(request);
    };
    return { module, instance: { exports: { ...instance.exports, analyze } } };
  };
}

for (const where of ["a worker", "the page"]) {
  test(`an engine in ${where} is replaced after a trap`, async ({ page, site }) => {
    const worker = `assets/${readdirSync("dist/assets").find((name) => /^worker-/.test(name))}`;
    if (where === "a worker") {
      const script = `(${plantTrap})();${readFileSync(`dist/${worker}`)}`;
      site.pages[new URL(worker, site.url).pathname] = script;
    } else {
      site.failing = /\/worker-/;
      await page.addInitScript(plantTrap);
    }
    await page.goto("./");
    await paste(page, "# TRAP");
    await expect(page.getByText("RuntimeError: planted")).toBeVisible();
    await expect(editor(page)).toHaveText("# TRAP");
    await paste(page, ROLLING);
    await expect(findings(page, RULE)).toBeVisible();
  });
}
