import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import {
  applyButton,
  button,
  download,
  openFiles,
  openWithFault,
  PROJECT,
  textOf,
  writeFolder,
} from "../support/page.ts";
import { ROLLING, RULE } from "../support/rolling.ts";

const tab = (page, name: string) => page.getByRole("tab", { name });

test("a finding leads to the file that its value comes from", async ({ page }) => {
  await page.goto("./");
  await openFiles(page, PROJECT);
  await expect(page.getByRole("checkbox", { name: "Whole files" })).toBeChecked();
  await button(findings(page, RULE), "terraform.tfvars:1").click();
  await expect(tab(page, "terraform.tfvars")).toHaveAttribute("aria-selected", "true");
  await expect(editor(page)).toHaveText('mode = "Rolling"');

  await tab(page, "terraform.tfvars").press("ArrowRight");
  await expect(tab(page, "main.tf")).toBeFocused();
  await expect(editor(page)).toContainText("var.mode");
});

test("a file can be added to a paste, closed, and brought back", async ({ page }) => {
  await page.goto("./");
  await paste(page, PROJECT["main.tf"]);
  await page.getByText(/could not be decided/).click();
  await expect(page.locator("details").getByText("var.mode")).toBeVisible();

  await button(page, "Add a file").click();
  await page.keyboard.type("terraform.tfvars\n");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.insertText(PROJECT["terraform.tfvars"]);
  await expect(findings(page, RULE)).toBeVisible();

  await button(page, "Close this file").click();
  await expect(findings(page, RULE)).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(findings(page, RULE)).toBeVisible();
});

test("a folder is opened, or dropped, without its state and tools", async ({ page }) => {
  const files = { ...PROJECT, "modules/a/main.tf": "", ".git/a.json": "{}", "a.tfstate": "{}" };
  const folder = writeFolder(files);
  const tabs = [/^main.tf/, /^terraform.tfvars/, "modules/a/main.tf"];
  await page.goto("./");
  await page.getByLabel("Open folder").last().setInputFiles(folder);
  await expect(page.getByRole("tab")).toHaveText(tabs);

  await button(page, "Clear").click();
  await expect(page.getByRole("tab")).toHaveCount(1);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 115, data });
  }
  await expect(page.getByRole("tab")).toHaveText(tabs);
  await expect(findings(page, RULE)).toBeVisible();
});

for (const encoding of ["utf8", "utf16le"] as const) {
  test(`a fixed ${encoding} file keeps its byte order mark and line ends`, async ({ page }) => {
    const saved = (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, encoding);
    await openWithFault(page);
    await applyButton(page).click();
    await expect(findings(page, RULE)).toHaveCount(0);
    const fixed = await textOf(page);

    await button(page, "Clear").click();
    await openFiles(page, { "web.tf": saved(ROLLING) });
    await applyButton(page).click();
    await expect(findings(page, RULE)).toHaveCount(0);
    expect(await download(page)).toMatchObject({ name: "web.tf", bytes: saved(fixed) });
  });
}

test("opening a file again sets its edited copy aside", async ({ page }) => {
  await page.goto("./");
  await openFiles(page, { "main.tf": "# One." });
  await editor(page).press("End");
  await page.keyboard.insertText(" Edited.");
  await openFiles(page, { "main.tf": "# Two." });
  await expect(editor(page)).toHaveText("# Two.");
  await button(page, "Back to your text").click();
  await expect(editor(page)).toHaveText("# One. Edited.");
});

test("more than the engine takes is refused, and the text stays", async ({ page }) => {
  await openWithFault(page);
  const buffer = Buffer.alloc(33 << 20, " ");
  const file = { name: "big.json", mimeType: "text/plain", buffer };
  await page.getByLabel("Open files").last().setInputFiles(file);
  await expect(page.getByText("more than 32 MiB")).toBeVisible();
  expect(await textOf(page)).toBe(ROLLING);
});
