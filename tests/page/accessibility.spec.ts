import { axeViolations, editor, expect, findings, test } from "../support/fixtures.ts";
import { applyButton, button, openWithFault, WITH_PASSWORD } from "../support/page.ts";
import { RULE } from "../support/rolling.ts";

async function expectAccessible(page, shown) {
  await expect(shown).toBeVisible();
  expect(await axeViolations(page)).toEqual([]);
  const overflow = await page.locator(".app").evaluate((app) => app.scrollWidth - app.clientWidth);
  expect(overflow).toBe(0);
}

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [360, 1400]) {
    test.describe(`${colorScheme}, ${width} px wide`, () => {
      test.use({ colorScheme, viewport: { width, height: 900 } });

      test("no view has an axe-core violation or scrolls sideways", async ({ page }) => {
        await page.goto("./");
        await expectAccessible(page, page.getByText("Or start from a real problem"));

        await openWithFault(page, WITH_PASSWORD);
        await expectAccessible(page, page.getByRole("group", { name: "Diff" }));

        await button(page, "Share").click();
        await expectAccessible(page, button(page, "Copy link"));
        await page.keyboard.press("Escape");

        await button(findings(page), RULE).click();
        await expectAccessible(page, button(page, "Try it in Terraform"));

        await button(page, "Examples").click();
        await button(page, /^Compare: custom_data/).click();
        await expectAccessible(page, page.locator(".cm-changed").first());
      });
    });
  }
}

test("a dialog fits a phone while it shows what was just done", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openWithFault(page);
  await applyButton(page).click();
  await expect(page.getByText(/^Applied/)).toBeVisible();
  await button(page, "Share").click();
  const dialog = page.getByRole("dialog");
  await expect(button(dialog, "Copy link")).toBeInViewport({ ratio: 1 });
  expect(await dialog.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);

  // The link was made for the text before the undo.
  await page.keyboard.press("ControlOrMeta+z");
  await expect(dialog).toBeHidden();
});

test("the empty page is ready for a paste", async ({ page }) => {
  await page.goto("./");
  await expect(editor(page)).toBeFocused();
});

test("the keyboard leaves the editor, applies a fix, and comes back", async ({ page }) => {
  await openWithFault(page);
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(applyButton(page)).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0], timeout: 20_000 });
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status").filter({ hasText: "No problems found" })).toBeVisible();
  await expect(editor(page)).toBeFocused();
});
