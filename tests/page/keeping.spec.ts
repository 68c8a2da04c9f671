import { inflateSync } from "node:zlib";
import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import {
  applyButton,
  button,
  openFiles,
  openFolder,
  openWithFault,
  PASSWORD,
  textOf,
  WITH_PASSWORD,
} from "../support/page.ts";
import { ROLLING, RULE } from "../support/rolling.ts";

const TWO_FAULTS =
  ROLLING + ROLLING.slice(ROLLING.indexOf("resource")).replaceAll('"web"', '"api"');
const keep = (page) => page.getByRole("checkbox", { name: "Keep the draft" });
const onDevice = (page) => page.evaluate(() => localStorage.getItem("vmsslint.draft"));
const contentOf = (draft: string) =>
  inflateSync(Buffer.from(draft.slice(2), "base64url")).toString();

async function openWithTwoFaults(page) {
  await page.goto("./");
  await paste(page, TWO_FAULTS);
  await expect(findings(page, RULE)).toHaveCount(2);
}

test("on a phone, Undo and Redo cover fixes, a paste and Clear, however late", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.clock.install();
  await openWithTwoFaults(page);
  for (const left of [1, 0]) {
    await applyButton(findings(page, RULE)).click();
    await expect(findings(page, RULE)).toHaveCount(left);
  }
  await paste(page, "# Pasted over.");
  await button(page, "Clear").click();
  await page.clock.fastForward("10:00");

  await button(page, "Undo").click();
  await expect(editor(page)).toHaveText("# Pasted over.");
  for (let step = 0; step < 3; step++) await button(page, "Undo").click();
  expect(await textOf(page)).toBe(TWO_FAULTS);
  await button(page, "Redo").click();
  await expect(findings(page, RULE)).toHaveCount(1);
});

test("typing is undone by the keyboard, and the cursor returns to it", async ({ page }) => {
  await page.goto("./");
  await paste(page, "# a\n# b");
  await editor(page).press("ControlOrMeta+Home");
  await page.keyboard.insertText("/* Typed. */");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.insertText("#");
  expect(await textOf(page)).toBe("## a\n# b");
});

test("a paste that an opened file replaces is brought back", async ({ page }) => {
  await page.goto("./");
  await openFiles(page, { "main.tf": "" });
  await paste(page, "# Pasted.");
  await openFiles(page, { "main.tf": "# Opened." });
  await expect(editor(page)).toHaveText("# Opened.");
  await button(page, "Undo").click();
  await expect(editor(page)).toHaveText("# Pasted.");
});

test("a second folder replaces the first", async ({ page }) => {
  await page.goto("./");
  await openFolder(page, { "a.tf": ROLLING });
  await openFolder(page, { "b.tf": "# B" });
  await expect(page.getByRole("tab")).toHaveText(["b.tf"]);
  await button(page, "Back to your text").click();
  await expect(page.getByRole("tab")).toHaveText(["a.tf"]);
});

test("a tab with Keep off stores nothing, and its Clear is noticed", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto("./");
  await expect(editor(other)).toBeVisible();
  await openWithFault(page);
  await keep(page).check();
  const draft = await onDevice(page);

  await paste(other, WITH_PASSWORD);
  await other.reload();
  await expect(findings(other, RULE)).toBeVisible();
  await expect(keep(other)).not.toBeChecked();
  expect(await onDevice(other)).toBe(draft);

  await button(other, "Clear").click();
  await expect(keep(page)).not.toBeChecked();
  await expect(page.getByRole("alert").getByText("no longer kept")).toBeVisible();
});

test("a deleted password stays off the device, and Changes outlasts a reload", async ({ page }) => {
  await openWithFault(page, WITH_PASSWORD);
  await editor(page).getByText("admin_password").click();
  await page.keyboard.press("ControlOrMeta+Shift+k");
  await keep(page).check();
  expect(contentOf(await onDevice(page))).toContain("upgrade_mode");
  expect(contentOf(await onDevice(page))).not.toContain(PASSWORD);
  await page.reload();
  await button(page, "Changes").click();
  await expect(page.getByRole("dialog").getByRole("deletion")).toContainText("admin_password");
});

test("a replaced file leaves the device, and can still be brought back", async ({ page }) => {
  await page.goto("./");
  await openFiles(page, { "main.tf": WITH_PASSWORD });
  await keep(page).check();
  expect(contentOf(await onDevice(page))).toContain(PASSWORD);
  await openFiles(page, { "main.tf": ROLLING });
  await expect(page.getByText("still here, until this tab closes")).toBeVisible();
  await page.reload();
  expect(contentOf(await onDevice(page))).not.toContain(PASSWORD);
  await button(page, "Back to your text").click();
  expect(await textOf(page)).toBe(WITH_PASSWORD);
});

test("a draft of a later format is left alone", async ({ page }) => {
  await page.goto("./");
  await page.evaluate(() => localStorage.setItem("vmsslint.draft", "2.AAAA"));
  await page.reload();
  await expect(page.getByText("from a newer version")).toBeVisible();
  await paste(page, "# Typed.");
  await keep(page).click();
  await expect(keep(page)).not.toBeChecked();
  await page.reload();
  await expect(editor(page)).toHaveText("# Typed.");
  expect(await onDevice(page)).toBe("2.AAAA");
});

test("the way back from two examples leads to the user's own text", async ({ page }) => {
  await page.goto("./");
  await paste(page, "# Mine.");
  for (const name of [/^Terraform: Rolling/, /^ARM: Rolling/]) {
    await button(page, "Examples").click();
    await button(page, name).click();
    await expect(findings(page, RULE)).toBeVisible();
    await editor(page).press("Space");
  }
  await button(page, "Back to your text").click();
  await expect(page.getByText("An example that you edited")).toBeVisible();
  await button(page, "Discard it").click();
  await expect(editor(page)).toHaveText("# Mine.");
});

test("a Windows-1252 file is fixed, but not written", async ({ page }) => {
  await page.goto("./");
  await openFiles(page, { "main.tf": Buffer.from(`# Café\n${ROLLING}`, "latin1") });
  await applyButton(findings(page, RULE)).click();
  await expect(findings(page, RULE)).toHaveCount(0);
  await button(page, "Download").click();
  await expect(page.getByRole("alert").getByText("neither UTF-8 nor UTF-16")).toBeVisible();
});

for (const way of ["click", "Enter"]) {
  test(`a double ${way} on Apply is one action`, async ({ page }) => {
    await openWithTwoFaults(page);
    const apply = applyButton(findings(page, RULE));
    if (way === "click") {
      await apply.dblclick({ delay: 100 });
    } else {
      await apply.press("Enter", { delay: 200 });
      await page.keyboard.press("Enter");
    }
    await expect(findings(page, RULE)).toHaveCount(1);
    await expect(apply).toBeEnabled();
    await button(page, "Undo").click();
    expect(await textOf(page)).toBe(TWO_FAULTS);
  });
}
