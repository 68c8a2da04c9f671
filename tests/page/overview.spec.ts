import { expect, findings, paste, test } from "../support/fixtures.ts";
import { button, example, openFiles, PROJECT, region } from "../support/page.ts";
import { RULE } from "../support/rolling.ts";

const picture = (page) => page.getByRole("img", { name: /linked resources/ });

test("a value of the summary leads to its origin, or says what it needs", async ({ page }) => {
  await page.goto("./");
  await paste(page, PROJECT["main.tf"]);
  await expect(region(page, "Scale sets")).toContainText("Unknown, needs var.mode");
  await button(page, "Clear").click();
  await openFiles(page, PROJECT);
  await button(region(page, "Scale sets"), /^Rolling$/).click();
  await expect(page.locator(".cm-activeLine")).toHaveText('mode = "Rolling"');
});

test("what is missing is drawn with its finding, below the findings", async ({ page }) => {
  await page.goto("./");
  await paste(page, example("rolling.tf"));
  const missing = picture(page).locator(".missing");
  await expect(missing).toContainText("Health signal");
  await missing.locator(".mark.error").click();
  await expect(page.locator(".cm-activeLine")).toContainText("upgrade_mode");
  const [card, drawing] = [findings(page, RULE), picture(page)];
  expect((await card.boundingBox()).y).toBeLessThan((await drawing.boundingBox()).y);
});

test("a node leads to its resource, and so does the list that says the same", async ({ page }) => {
  await page.goto("./");
  await button(page, /^Terraform: Flexible/).click();
  await picture(page).locator(".node", { hasText: "lb-api" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText('resource "azurerm_lb" "api"');
  await page.getByText("As a list").click();
  await button(page.locator(".picture dd", { hasText: "scale-api" }), /^line/).click();
  await expect(page.locator(".cm-activeLine")).toContainText("azurerm_monitor_autoscale_setting");
});

test("the example of an agent pool has its finding", async ({ page }) => {
  await page.goto("./");
  await button(page, /^Terraform: A pool/).click();
  await expect(findings(page, "unfit-for-agent-pool").first()).toBeVisible();
});

test("a rollout is charted, with its numbers in words", async ({ page }) => {
  await page.goto("./");
  await button(page, /^Compare: A new version/).click();
  const change = region(page, "What the change does");
  await expect(change.getByRole("img", { name: /rollout/ })).toContainText("5 of 5");
  await expect(change).toContainText("5 batches of up to 4, at least 16 in service");

  const card = findings(page, "change-reimages-instances");
  await expect(button(card, /^Apply/)).toBeVisible();
  await expect(card).not.toContainText("at a time");
  await button(card, /details/i).click();
  await expect(card).toContainText("at a time");
});
