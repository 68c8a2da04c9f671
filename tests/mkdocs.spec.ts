import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { editor, expect, findings, test } from "./support/fixtures.ts";
import { RULE } from "./support/rolling.ts";

test("the element works in MkDocs Material, across instant navigation", async ({ page, site }) => {
  const project = test.info().outputPath("portal");
  cpSync("examples/mkdocs", project, { recursive: true });
  cpSync("dist", join(project, "docs/vmsslint"), { recursive: true });
  const env = { ...process.env, SITE_URL: site.url };
  execFileSync("mkdocs", ["build", "--strict"], { cwd: project, env, stdio: "pipe" });
  site.folder = join(project, "site");

  await page.goto("./");
  await expect(editor(page)).toContainText("Paste over this line");
  // Material navigates instantly only once it has the sitemap.
  await page.waitForLoadState("networkidle");
  const loaded = await page.evaluate(() => performance.timeOrigin);
  const go = (name) => page.getByRole("link", { name, exact: true }).click();

  await go("Rolling upgrades");
  await expect(findings(page, RULE)).toBeVisible();
  await go("Scale sets");
  await expect(editor(page)).toContainText("Paste over this line");

  // These keys are Material's shortcuts for search and for the next page.
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("# s f / n .");
  await expect(editor(page)).toContainText("# s f / n .");

  await go("Rolling upgrades");
  await findings(page, RULE)
    .getByRole("button", { name: /^Apply/ })
    .first()
    .click();
  await expect(findings(page, RULE)).toHaveCount(0);
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(loaded);
  expect(site.requests.filter((path) => /vmsslint(-web)?_bg/.test(path))).toHaveLength(2);
});
