import { expect, findings, paste, test } from "../support/fixtures.ts";
import { applyButton, button, example, region, textOf } from "../support/page.ts";

const SPECIALIZED = "specialized-image-with-os-profile";

for (const [name, rule] of [
  ["rolling.tf", "rolling-without-health-signal"],
  ["rolling.bicep", "rolling-without-health-signal"],
  ["rolling.json", "rolling-without-health-signal"],
  ["specialized.tf", SPECIALIZED],
  ["specialized.json", SPECIALIZED],
  ["vhd.tf", "vhd-image-with-containers"],
  ["vhd.json", "vhd-image-with-containers"],
  ["custom-data.tf", "custom-data-not-base64"],
  ["custom-data.json", "custom-data-not-base64"],
  ["old-provider.tf", "disk-change-drops-image-reference"],
]) {
  test(`${name}: ${rule} is found, and its fix removes it`, async ({ page }) => {
    await page.goto("./");
    await paste(page, example(name));
    await applyButton(findings(page, rule)).click();
    await expect(findings(page, rule)).toHaveCount(0);
    await expect(page.getByText("1 scale set checked")).toBeVisible();
    await expect(page.getByRole("heading", { name: /\d errors?/ })).toHaveCount(0);
  });
}

test("the empty page offers an example, whose note is shown", async ({ page }) => {
  await page.goto("./");
  await button(page, /^Terraform: custom_data/).click();
  await expect(region(page, "Scale sets").getByText(/reimages? every instance/)).toBeVisible();
  expect(await textOf(page)).toBe(example("custom-data.tf"));
});

test("a question is answered by a click, and the answer can be saved", async ({ page }) => {
  const text = example("old-provider.tf")
    .replace("~> 2.21.0", "~> 4.0")
    .replaceAll("azurerm_image", "azurerm_shared_image")
    .replace('  name                = "search-node"\n', '$&  gallery_name        = "shared"\n');
  await page.goto("./");
  await paste(page, text);
  await expect(page.getByRole("heading", { name: "1 question" })).toBeVisible();
  await button(findings(page), /^specialized$/).click();
  await expect(page.getByRole("heading", { name: "1 error" })).toBeVisible();

  await button(page, "Record it in the text").click();
  await expect(region(page, "Your answers")).toHaveCount(0);
  const recorded = await textOf(page);
  expect(recorded).toContain("# vmsslint-assume:");
  await button(page, "Clear").click();
  await paste(page, recorded);
  await expect(page.getByRole("heading", { name: "1 error" })).toBeVisible();
});

for (const [title, effect, setting] of [
  ["custom_data", "Reimages instances", "custom_data"],
  ["A disk change", "Refused", "disk_size_gb"],
]) {
  test(`comparing "${title}" says: ${effect}`, async ({ page }) => {
    await page.goto("./");
    await button(page, `Compare: ${title}`).click();
    const summary = region(page, "What the change does");
    await expect(summary.getByRole("heading")).toHaveText(effect);
    await expect(button(summary, setting)).toBeVisible();
    await expect(page.locator(".cm-changed")).toHaveCount(2);
  });
}

test("a text can be compared with an edit of itself", async ({ page }) => {
  await page.goto("./");
  await paste(page, example("reimage.tf"));
  await button(page, /^Compare$/).click();
  await button(page, "Copy the text").click();
  const headline = region(page, "What the change does").getByRole("heading");
  await expect(headline).toHaveText("No change");
  await paste(page, example("reimage.tf").replace('"Manual"', '"Automatic"'));
  await expect(headline).toHaveText("Replaces the scale set");
  await expect(page.getByRole("textbox", { name: "Before the change" })).toContainText('"Manual"');
});

test("an error message leads to its rule, and with the configuration to the line", async ({
  page,
}) => {
  await page.goto("./");
  await paste(page, example("error.txt"));
  const explanation = region(page, "What the error means");
  await expect(explanation).toContainText(SPECIALIZED);
  await expect(explanation).toContainText("generalize");
  await paste(page, `${example("error.txt")}\n${example("specialized.tf")}`);
  await button(explanation, /^line/).first().click();
  await expect(page.locator(".cm-activeLine")).toContainText("source_image_id");
});

test("a scale set is rewritten as another resource", async ({ page }) => {
  await page.goto("./");
  await paste(page, example("vhd.tf"));
  await button(page, "Rewrite…").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("group", { name: "Diff" })).toContainText("azurerm_image");
  await applyButton(dialog).click();
  await expect(region(page, "Scale sets")).toContainText("azurerm_linux_virtual_machine_scale_set");
});

test("advice on practice is opt-in, and collapsed", async ({ page }) => {
  await page.goto("./");
  await paste(page, example("reimage.tf"));
  await expect(page.getByRole("heading", { name: "No problems found" })).toBeVisible();
  await expect(button(page, /^Advice \(/)).toHaveCount(0);
  await page.getByRole("checkbox", { name: "Also advise" }).check();
  await expect(button(page, /^Advice \(/)).toBeVisible();
  await expect(findings(page)).toHaveCount(0);
  await button(page, /^Advice \(/).click();
  await expect(findings(page).first()).toContainText("advice");
});
