import { cp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { writeServiceWorker } from "../scripts/site/service-worker.ts";
import { editor, expect, findings, paste, test } from "./support/fixtures.ts";
import { ROLLING, RULE } from "./support/rolling.ts";

async function firstVisit(page) {
  await page.goto("./");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

/** Makes a later release from dist/: its script is new and sets a title, and it has no examples. */
async function nextRelease(): Promise<string> {
  const folder = test.info().outputPath("next");
  await cp("dist", folder, { recursive: true });
  const html = await readFile(join(folder, "index.html"), "utf8");
  const [old] = html.match(/assets\/page-\w+\.js/);
  const script = "assets/page-NEXT.js";
  await rename(join(folder, old), join(folder, script));
  await writeFile(join(folder, script), '\ndocument.title = "Next";', { flag: "a" });
  await writeFile(join(folder, "index.html"), html.replace(old, script));
  const examples = (await readdir(join(folder, "assets"))).find((name) => /examples/.test(name));
  await rm(join(folder, "assets", examples));
  await writeServiceWorker(folder, script);
  return folder;
}

const updateButton = (page) => page.getByRole("button", { name: "Reload", exact: true });
const cacheNames = (page) => page.evaluate(() => caches.keys());

test("the page works offline after one visit", async ({ page, context, site }) => {
  await firstVisit(page);
  await page.close();
  site.stop();
  await context.setOffline(true);

  for (const address of ["./", "index.html?from=bookmark"]) {
    const later = await context.newPage();
    await later.goto(address);
    await paste(later, ROLLING);
    await findings(later, RULE)
      .getByRole("button", { name: /^Apply/ })
      .first()
      .click();
    await expect(findings(later, RULE)).toHaveCount(0);

    await later.getByRole("button", { name: "Examples" }).click();
    await later
      .getByRole("button", { name: /Terraform/ })
      .first()
      .click();
    await expect(findings(later).first()).toBeVisible();
    await later.getByRole("button", { name: "Rules", exact: true }).click();
    await expect(later.getByText(RULE).filter({ visible: true })).toBeVisible();
  }
});

test("a new release is offered, and taking it keeps the text", async ({ page, site }) => {
  await firstVisit(page);
  await expect(updateButton(page)).toHaveCount(0);
  const [first] = await cacheNames(page);
  const others = ["another app", `vmsslint ${site.url}beta/ 1`];
  await page.evaluate((names) => Promise.all(names.map((name) => caches.open(name))), others);

  site.folder = await nextRelease();
  await page.reload();
  await expect(updateButton(page)).toBeVisible();
  // The server no longer has the old script, yet the old release keeps running until it is asked.
  await page.reload();
  await paste(page, ROLLING);
  await expect(findings(page, RULE)).toBeVisible();
  await expect(page).not.toHaveTitle("Next");

  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("# typed last");
  await updateButton(page).click();
  await expect(page).toHaveTitle("Next");
  await expect(findings(page, RULE)).toBeVisible();
  await editor(page).press("ControlOrMeta+End");
  await expect(editor(page)).toContainText("# typed last");

  const names = await cacheNames(page);
  expect(names).toEqual([...others, expect.stringContaining(site.url)]);
  expect(names).not.toContain(first);
});

test("a tab keeps working when another takes the release", async ({ page, context, site }) => {
  await firstVisit(page);
  site.folder = await nextRelease();
  const other = await context.newPage();
  await other.goto("./");
  await updateButton(other).click();
  await expect(other).toHaveTitle("Next");

  // The server no longer has what the old release loads late.
  site.failing = /assets/;
  await page.getByRole("button", { name: /^Terraform: Rolling/ }).click();
  await expect(page.locator(".cm-lint-marker-error")).toBeVisible();
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(/#share=/);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Rules", exact: true }).click();
  await expect(page.getByText(RULE).filter({ visible: true })).toBeVisible();

  await expect(page).not.toHaveTitle("Next");
  await updateButton(page).click();
  await expect(page).toHaveTitle("Next");
});

for (const fault of ["a file is missing", "the page is of another build"]) {
  test(`a release is not taken while ${fault}`, async ({ page, site }) => {
    await firstVisit(page);
    site.folder = await nextRelease();
    if (fault === "a file is missing") site.failing = /page-NEXT/;
    else await cp("dist/index.html", join(site.folder, "index.html"));

    const state = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      return installing.state;
    });
    expect(state).toBe("redundant");
    await page.reload();
    await paste(page, ROLLING);
    await expect(findings(page, RULE)).toBeVisible();
  });
}

test("Chromium finds the app installable", async ({ playwright, launchOptions, site }) => {
  // An ordinary test context is a private window, where nothing can be installed.
  const profile = test.info().outputPath("profile");
  const context = await playwright.chromium.launchPersistentContext(profile, launchOptions);
  const page = await context.newPage();
  await page.goto(site.url);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  const { errors, manifest } = await session.send("Page.getAppManifest");
  await context.close();
  expect([...installabilityErrors, ...errors]).toEqual([]);
  expect(manifest).toMatchObject({ startUrl: site.url, scope: site.url });
});
