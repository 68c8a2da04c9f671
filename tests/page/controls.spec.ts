import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import {
  applyButton,
  button,
  download,
  example,
  openFolder,
  openWithFault,
  textOf,
} from "../support/page.ts";
import { ROLLING, RULE } from "../support/rolling.ts";

for (const width of [900, 1280, 1920]) {
  test(`the toast covers no control at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.clock.install();
    await openWithFault(page);
    await applyButton(page).click();
    const toast = await page.locator(".toast").boundingBox();
    for (const name of ["Undo", "Changes", "Copy this", "Download", "Clear"]) {
      const { x, y, height } = await button(page, name).boundingBox();
      expect(y + height <= toast.y || x >= toast.x + toast.width, name).toBe(true);
    }
  });
}

test("many tabs stay in their pane, and download as one archive", async ({ page }, info) => {
  const others = [1, 2, 3, 4, 5, 6].map((n) => [`modules/module-${n}/variables.tf`, "# é\r\n"]);
  const files = { ...Object.fromEntries(others), "web/main.tf": ROLLING };
  await page.goto("./");
  await openFolder(page, files);
  await applyButton(findings(page, RULE)).click();
  await expect(page.getByRole("tab", { name: "web/main.tf" })).toBeInViewport({ ratio: 0.95 });
  const overflow = await page.locator(".after").evaluate((it) => it.scrollWidth - it.clientWidth);
  expect(overflow).toBe(0);

  const [archive, folder] = [info.outputPath("project.zip"), info.outputPath("unpacked")];
  writeFileSync(archive, (await download(page, "Zip all")).bytes);
  execFileSync("python3", ["-m", "zipfile", "--extract", archive, folder]);
  for (const [name, text] of Object.entries({ ...files, "web/main.tf": await textOf(page) })) {
    expect(readFileSync(`${folder}/${name}`, "utf8")).toBe(text);
  }
});

test("rules are found by a setting or an error, and Back leaves them", async ({ page }) => {
  await openWithFault(page);
  await button(findings(page), RULE).click();
  for (const [query, rule] of [
    ["custom_data", "custom-data-not-base64"],
    ["diskSizeGB", "disk-change-drops-image-reference"],
    [example("error.txt"), "specialized-image-with-os-profile"],
  ]) {
    await page.getByRole("searchbox", { name: "Search" }).fill(query);
    await expect(button(page, new RegExp(`^${rule}`))).toBeVisible();
  }
  await page.goBack();
  await expect(editor(page)).toBeVisible();
  await page.goForward();
  await expect(page.getByRole("heading", { name: "Rules" })).toBeVisible();
});

test("F8 opens the next finding's card, and Ctrl+. applies its fix", async ({ page }) => {
  await page.goto("./");
  await openFolder(page, { "a/main.tf": ROLLING, "b/main.tf": ROLLING });
  const second = findings(page, RULE).filter({ hasText: "b/main.tf" });
  await expect(async () => {
    await editor(page).press("F8");
    await expect(button(second, "Less")).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(page.locator(".cm-activeLine")).toContainText("upgrade_mode");
  await page.keyboard.press("ControlOrMeta+.");
  await expect(findings(page, RULE)).toHaveText([/a\/main.tf/]);
});

test("the first fix stays the main button", async ({ page }) => {
  await page.goto("./");
  await paste(page, example("specialized.tf"));
  const card = findings(page, "specialized-image-with-os-profile");
  await button(card, "Show diff").first().click();
  await expect(card.locator(".primary")).toHaveCount(1);
  await expect(applyButton(card)).toHaveClass(/primary/);
});

test("an answer is recorded from its finding, and JSON stays strict", async ({ page }) => {
  const template = JSON.parse(example("specialized.json"));
  const scaleSet = template.resources.find(({ type }) => type.endsWith("ScaleSets"));
  template.resources = [{ ...scaleSet, dependsOn: undefined }];
  await page.goto("./");
  await paste(page, JSON.stringify(template, null, 2));
  await findings(page).getByRole("checkbox", { name: "Record it in the text" }).check();
  await button(findings(page), /^specialized$/).click();
  await expect(findings(page, "specialized-image-with-os-profile")).toBeVisible();
  const { metadata } = JSON.parse(await textOf(page)).resources[0];
  expect(Object.values(metadata["vmsslint-assume"])).toEqual(["specialized"]);
});
