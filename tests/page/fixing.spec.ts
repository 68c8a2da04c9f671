import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import {
  applyButton,
  button,
  example,
  openFiles,
  openWithFault,
  PASSWORD,
  PROJECT,
  textOf,
  WITH_PASSWORD,
} from "../support/page.ts";
import { ROLLING, RULE } from "../support/rolling.ts";

test("a finding is underlined, explained, and leads to its place", async ({ page }) => {
  await openWithFault(page);
  const finding = findings(page, RULE);
  await expect(page.locator(".cm-lintRange-error")).toContainText(['"Rolling"']);
  await expect(page.locator(".cm-lint-marker-error")).toHaveCount(1);
  await expect(finding).toContainText("on creation or the next replacement");
  await expect(finding.locator("samp").first()).toContainText(/health/i);
  await expect(finding.getByRole("link").first()).toHaveAttribute("href", /^https:/);

  await button(finding, "line 11").first().click();
  await expect(editor(page)).toBeFocused();
  await expect(page.locator(".cm-activeLine")).toContainText("upgrade_mode");
});

test("a long paste is scrolled to its finding, and the cursor stays at its end", async ({
  page,
}) => {
  const text = ROLLING + "\n".repeat(200);
  await openWithFault(page, text);
  await expect(page.locator(".cm-lint-marker-error")).toBeInViewport();
  await page.keyboard.type("#");
  expect(await textOf(page)).toBe(`${text}#`);
});

test("a fix shows its diff, and is one undo step", async ({ page }) => {
  await openWithFault(page);
  await expect(page.getByRole("group", { name: "Diff" })).toContainText("ApplicationHealthLinux");
  await applyButton(page).click();
  await expect(findings(page, RULE)).toHaveCount(0);

  await page.keyboard.press("ControlOrMeta+z");
  await expect(findings(page, RULE)).toBeVisible();
  expect(await textOf(page)).toBe(ROLLING);
});

test("a fix in two files is undone and redone in both", async ({ page }) => {
  await page.goto("./");
  const [scaleSet, extension] = example("rolling.tf").split(/(?=resource "\w+_extension")/);
  await openFiles(page, { "a.tf": scaleSet, "b.tf": extension });
  await applyButton(findings(page, RULE)).click();
  await expect(findings(page, RULE)).toHaveCount(0);
  await page.getByRole("tab", { name: "b.tf" }).click();
  const fixed = await textOf(page);
  expect(fixed).not.toContain("_extension");

  await page.getByRole("tab", { name: "a.tf" }).click();
  await editor(page).press("ControlOrMeta+z");
  await expect(findings(page, RULE)).toBeVisible();
  await page.getByRole("tab", { name: "b.tf" }).click();
  expect(await textOf(page)).toBe(extension);

  await editor(page).press("ControlOrMeta+y");
  await expect(findings(page, RULE)).toHaveCount(0);
  expect(await textOf(page)).toBe(fixed);
});

test("a fix is not applied to text that has changed since the report", async ({ page }) => {
  await page.clock.install();
  await openWithFault(page);
  await page.clock.pauseAt(Date.now() + 600_000);
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.insertText("# A new first line.\n");
  await expect(applyButton(page)).toBeDisabled();

  await page.clock.resume();
  await applyButton(page).click();
  await expect(page.getByRole("heading", { name: "No problems found" })).toBeVisible();
});

test("fixing all that is safe, and the diff of it", async ({ page }) => {
  await page.goto("./");
  const text = ROLLING.replace('"shop"', "“shop”");
  await paste(page, text);
  await button(page, "Fix all safe").click();
  await expect(button(page, "Fix all safe")).toHaveCount(0);
  expect(await textOf(page)).toBe(ROLLING);

  await button(page, "Changes").click();
  await expect(page.getByRole("dialog").getByRole("deletion")).toHaveText([/“shop”/]);
  await expect(page.getByRole("dialog").getByRole("insertion")).toHaveText([/"shop"/]);
  await page.keyboard.press("Escape");
  await editor(page).press("ControlOrMeta+z");
  expect(await textOf(page)).toBe(text);
});

test("a diff masks secrets, and the text keeps them", async ({ page }) => {
  await openWithFault(page, WITH_PASSWORD);
  await page.getByText("upgrade_mode").first().click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" # Edited.");
  await button(page, "Changes").click();
  await expect(page.getByRole("dialog")).toContainText('admin_password      = "<redacted>"');
  await page.keyboard.press("Escape");
  expect(await textOf(page)).toContain(PASSWORD);
});

test("places stay right after characters outside the basic plane", async ({ page }) => {
  await openWithFault(page, ROLLING.replace("  upgrade_mode", "  /* 😀😀 */ upgrade_mode"));
  const underlines = page.locator(".cm-lintRange-error");
  await expect(underlines.first()).toBeVisible();
  const underlined = await underlines.allTextContents();
  expect(underlined.join("")).toMatch(/^(upgrade_mode +=) "Rolling"$/);
});

test("the value of an expression shows under the pointer and on F2", async ({ page }) => {
  await page.goto("./");
  await openFiles(page, PROJECT);
  await expect(findings(page, RULE)).toBeVisible();
  const reference = editor(page).getByText("mode", { exact: true }).first();
  await reference.hover();
  await expect(page.locator(".cm-value")).toContainText('"Rolling"');

  await reference.click();
  await page.mouse.move(0, 0);
  await expect(page.locator(".cm-value")).toHaveCount(0);
  await page.keyboard.press("F2");
  await expect(page.locator(".cm-value")).toContainText('"Rolling"');
});
