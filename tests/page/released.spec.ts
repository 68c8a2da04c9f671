import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures.ts";
import { region, textOf } from "../support/page.ts";

// Version 0.1.0 wrote this link and this draft. Every later version has to open them.
const released = (name: string) => readFileSync(`web/tests/released/${name}`, "utf8");

async function expectWhole(page: Page): Promise<void> {
  await expect(page.getByText("1 scale set checked")).toBeVisible();
  await expect(region(page, "Your answers")).toContainText("os-state:web-2022 generalized");
  await expect(page.getByRole("tab")).toHaveCount(2);
  for (const name of ["main.tf", "variables.tf"]) {
    await page.getByRole("tab", { name }).click();
    expect(await textOf(page)).toBe(released(name));
  }
}

test("the released link opens whole", async ({ page }) => {
  await page.goto(`./${released("link.txt").trim()}`);
  await expectWhole(page);
});

for (const storage of ["sessionStorage", "localStorage"] as const) {
  test(`the released draft opens whole from ${storage}`, async ({ page }) => {
    const draft = { storage, ...JSON.parse(released("draft.json")) };
    await page.addInitScript(({ storage, key, value }) => {
      window[storage].setItem(key, value);
    }, draft);
    await page.goto("./");
    await expectWhole(page);
  });
}
