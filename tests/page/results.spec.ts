import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import { button, example, openFiles, openWithFault, region, textOf } from "../support/page.ts";
import { ROLLING, RULE } from "../support/rolling.ts";

test("markup in names and values is shown as text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold";
  await page.goto("./");
  const template = example("rolling.json").replace("vmss-web", markup);
  await openFiles(page, { [`${markup}.json`]: template });
  await expect(region(page, "Scale sets")).toContainText(markup);
  await expect(findings(page, RULE)).toContainText(`${markup}.json`);
  await expect(page.getByRole("tab")).toContainText(markup);
  await expect(page.locator("img[src=x], b")).toHaveCount(0);
});

for (const [kind, text, cause] of [
  ["prose", "Why does my scale set fail?", "plain text"],
  ["Bicep without a resource", "param location string\n", "No scale set"],
  ["another resource", 'resource "azurerm_resource_group" "a" {}\n', "No scale set"],
]) {
  test(`${kind} is named, and does not pass for approval`, async ({ page }) => {
    await page.goto("./");
    await paste(page, text);
    await expect(page.getByText(cause).first()).toBeVisible();
    await expect(page.getByText("No problems found")).toHaveCount(0);
  });
}

test("the provider version is shown, and a wrong one can be taken back", async ({ page }) => {
  await openWithFault(page);
  const release = page.getByLabel("Another azurerm version");
  await release.fill("banana");
  await release.press("Enter");
  await expect(page.getByRole("heading", { name: "Not checked" })).toBeVisible();
  await release.fill("4.60.0");
  await release.press("Enter");
  await expect(region(page, "Scale sets")).toContainText("Checked for azurerm 4.60.0");
});

test("hundreds of findings can be paged, filtered and grouped", async ({ page }) => {
  const [variables, resource] = ROLLING.split(/(?=resource ")/);
  const copies = Array.from({ length: 300 }, (_, n) => resource.replaceAll('"web"', `"web${n}x"`));
  await page.goto("./");
  await paste(page, variables + copies.join(""));
  await expect(page.getByRole("heading", { name: "300 errors" })).toBeVisible();
  await expect(findings(page)).toHaveCount(50);
  await button(page, "Show more").click();
  await expect(findings(page)).toHaveCount(100);

  await page.getByRole("searchbox").fill("web271x");
  await expect(findings(page, RULE)).toHaveCount(1);
  await page.getByRole("searchbox").clear();
  await button(page, "By rule").click();
  await expect(findings(page)).toHaveCount(0);
  await button(page, `${RULE} (300)`).click();
  await expect(findings(page, RULE).first()).toBeVisible();
});

test("trying a rule's example never loses the user's text", async ({ page }) => {
  await page.goto("./");
  await paste(page, "# Mine.");
  await button(page, "Rules").click();
  await page.getByRole("searchbox").fill("ROLLING health signal");
  await expect(button(page, /^syntax-error/)).toHaveCount(0);
  await button(page, new RegExp(`^${RULE}`)).click();
  await button(page, "Try it in Terraform").click();
  await expect(findings(page, RULE)).toBeVisible();

  await page.reload();
  await button(page, "Back to your text").click();
  await expect(editor(page)).toHaveText("# Mine.");
});

test("a finding and an address lead to a rule's entry", async ({ page }) => {
  const entry = page.getByRole("button", { name: new RegExp(`^${RULE}`), expanded: true });
  await page.goto(`./#rule=${RULE}`);
  await expect(entry).toBeFocused();
  await entry.click();
  await button(page, /^Check$/).click();
  await paste(page, ROLLING);
  await button(findings(page), RULE).click();
  await expect(entry).toBeFocused();
});

test("an engine that fails leaves the text, and can be tried again", async ({ page, site }) => {
  site.failing = /vmsslint_bg/;
  await page.goto("./");
  await paste(page, ROLLING);
  await expect(page.getByRole("alert").filter({ hasText: "Your text is safe" })).toBeVisible();
  expect(await textOf(page)).toBe(ROLLING);

  // Without the engine no secret can be found, so there must be no link.
  await button(page, "Share").click();
  await expect(page.getByText("That did not work")).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();

  site.failing = undefined;
  await button(page, "Try again").click();
  await expect(findings(page, RULE)).toBeVisible();
});
