import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import { applyButton, button, openFiles, openWithFault, textOf } from "../support/page.ts";
import { ROLLING, RULE } from "../support/rolling.ts";

const EXTRAS = /extras/;

test.use({ serviceWorkers: "block" });

test("the editor's extras wait for the first result", async ({ page, site }) => {
  let sendEngine = () => {};
  const engine = new Promise<void>((resolve) => {
    sendEngine = resolve;
  });
  await page.context().route(/vmsslint_bg/, (route) => engine.then(() => route.continue()));
  await page.goto("./");
  await paste(page, ROLLING);
  await expect.poll(() => page.evaluate(() => sessionStorage.length)).toBe(1);
  await expect(page.getByText("Checking…")).toBeVisible();
  expect(site.requests.filter((path) => EXTRAS.test(path))).toEqual([]);

  sendEngine();
  await expect(page.getByRole("group", { name: "Diff" })).toBeVisible();
  await expect(page.locator(".cm-lint-marker-error")).toBeVisible();
});

test("without the editor's extras a text is edited, fixed and kept over a reload", async ({
  page,
  site,
}) => {
  site.failing = EXTRAS;
  await openWithFault(page, ROLLING + "\n".repeat(500));
  await expect(page.getByRole("group", { name: "Diff" })).toBeVisible();
  await applyButton(page).click();
  await expect(findings(page, RULE)).toHaveCount(0);
  const fixed = await textOf(page);

  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("# Last");
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.type("# First\n");
  await page.reload();
  expect(await textOf(page)).toBe(`# First\n${fixed}# Last`);
});

test("a draft that fits only when compressed is kept before any result", async ({ page }) => {
  await page.context().route(/vmsslint_bg/, () => {});
  await page.addInitScript(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, value) {
      if (value.length > 10_000) throw new DOMException("Full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  await page.goto("./");
  await openFiles(page, { "main.tf": "# A line.\n".repeat(5000) });
  await expect.poll(() => page.evaluate(() => sessionStorage.length)).toBe(1);
  await expect(page.getByText("cannot keep a draft")).toHaveCount(0);
});

test("the page says so when an example does not arrive", async ({ page, site }) => {
  site.failing = /examples/;
  await page.goto("./");
  await button(page, /^Terraform: Rolling/).click();
  await expect(page.getByRole("alert").getByText("That did not work")).toBeVisible();
});
