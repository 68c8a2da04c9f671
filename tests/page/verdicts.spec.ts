import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import {
  applyButton,
  button,
  download,
  example,
  openFolder,
  PASSWORD,
  region,
  textOf,
  usingGallery,
} from "../support/page.ts";
import { ROLLING } from "../support/rolling.ts";

const HEALTHY = example("reimage.tf");
const QUESTION = "image-state-unknown";
const SPECIALIZED = "specialized-image-with-os-profile";
const green = (page) => page.getByRole("heading", { name: "No problems found" });

/** The page of whoever opens a link to this one. */
async function shared(page) {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const reader = await page.context().newPage();
  await reader.goto(link);
  return reader;
}

async function compare(page, before: string) {
  await button(page, /^Compare$/).click();
  await page.getByRole("textbox", { name: "Before the change" }).focus();
  await page.keyboard.insertText(before);
}

test("a link to the custom data example has its finding, and not its script", async ({ page }) => {
  await page.goto("./");
  await button(page, /^Terraform: custom_data/).click();
  const reader = await shared(page);
  await expect(findings(reader, "custom-data-not-base64")).toBeVisible();
  expect(await textOf(reader)).not.toContain("[nginx]");
});

test("a link to a change of password shows that change", async ({ page }) => {
  const withPassword = (text) => HEALTHY.replace("  sku ", `  admin_password = "${text}"\n$&`);
  await page.goto("./");
  await paste(page, withPassword(`${PASSWORD}2`));
  await compare(page, withPassword(PASSWORD));
  const reader = await shared(page);
  await expect(region(reader, "What the change does")).toContainText("admin_password");
  expect(await textOf(reader)).not.toContain(PASSWORD);
});

test("both people are told when a link cannot have the same findings", async ({ page }) => {
  await page.goto("./");
  await paste(page, HEALTHY.replace("[nginx]", "nginx ".repeat(15_000)));
  const reader = await shared(page);
  await expect(page.getByRole("dialog")).toContainText("other findings than you see");
  await expect(reader.getByText("its sender saw other results")).toBeVisible();
  await expect(green(reader)).toHaveCount(0);
});

test("an undecided check keeps the verdict from being green", async ({ page }) => {
  await page.goto("./");
  await paste(page, `${HEALTHY.replace('"Manual"', "var.mode")}variable "mode" {}\n`);
  await expect(page.getByRole("heading", { name: "in what could be checked" })).toBeVisible();
});

test("another configuration is asked about again", async ({ page }) => {
  await page.goto("./");
  await paste(page, usingGallery("first"));
  await button(findings(page), /^specialized$/).click();
  await expect(findings(page, SPECIALIZED)).toBeVisible();
  await paste(page, usingGallery("first").replaceAll("shop", "other"));
  await expect(findings(page, QUESTION)).toBeVisible();
});

test("two galleries get a question each", async ({ page }) => {
  await page.goto("./");
  await paste(
    page,
    usingGallery("a") + usingGallery("b").split("variable")[0].replaceAll("shop", "b"),
  );
  await expect(findings(page, QUESTION)).toHaveCount(2);
  await button(findings(page).first(), /^generalized$/).click();
  await expect(findings(page, QUESTION)).toHaveCount(1);
});

test("an answer that was recorded without its gallery still counts", async ({ page }) => {
  await page.goto("./");
  await paste(page, `# vmsslint-assume: os-state:base=specialized\n${usingGallery("a")}`);
  await expect(findings(page, SPECIALIZED)).toBeVisible();
});

test("Azure's refusal contradicts an answer", async ({ page }) => {
  await page.goto("./");
  await paste(page, usingGallery("first"));
  await button(findings(page), /^generalized$/).click();
  await expect(findings(page, QUESTION)).toHaveCount(0);
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText(example("error.txt"));
  await expect(page.getByText("Azure contradicts your answer")).toBeVisible();
  await expect(findings(page, SPECIALIZED)).toBeVisible();
});

test("whatever an expression names is read from a folder", async ({ page }) => {
  const text = HEALTHY.replace(/base64encode\([^)]*\)/, 'file("scripts/boot")');
  await page.goto("./");
  await openFolder(page, { "main.tf": text, "scripts/boot": "#!/bin/sh\n", "scripts/other": "a" });
  await expect(page.getByRole("tab")).toHaveText([/^main.tf/, "scripts/boot"]);
  await expect(findings(page, "custom-data-not-base64")).toBeVisible();
});

test("of two folders with one address, the chosen one is rewritten", async ({ page }) => {
  await page.goto("./");
  await openFolder(page, { "dev/main.tf": HEALTHY, "prod/main.tf": HEALTHY });
  const row = region(page, "Scale sets").locator(".row", { hasText: "prod/" });
  await button(row, "Rewrite…").click();
  await applyButton(page.getByRole("dialog")).click();
  await expect(row).toContainText("azurerm_orchestrated");
  await page.getByRole("tab", { name: "dev/main.tf" }).click();
  expect(await textOf(page)).toBe(HEALTHY);
});

test("a module is rewritten from its second call too", async ({ page }) => {
  const call = (name: string) => `module "${name}" {\n  source = "./m"\n}\n`;
  await page.goto("./");
  await openFolder(page, { "main.tf": call("first") + call("second"), "m/main.tf": HEALTHY });
  const row = region(page, "Scale sets").locator(".row", { hasText: "module.second" });
  await button(row, "Rewrite…").click();
  await applyButton(page.getByRole("dialog")).click();
  await expect(row).toContainText("azurerm_orchestrated");
});

test("a pasted error leads to the scale set that it names", async ({ page }) => {
  const named = example("specialized.tf");
  await page.goto("./");
  await paste(page, example("error.txt"));
  await expect(region(page, "What the error means")).toBeVisible();
  const other = named.replaceAll("-render", "-dev");
  await openFolder(page, { "dev/main.tf": other, "prod/main.tf": named });
  await expect(button(region(page, "What the error means"), /^prod\/main.tf/)).toBeVisible();
});

test("one pasted state is compared with the root that has its name", async ({ page }) => {
  const prod = HEALTHY.replace("vmss-shop", "vmss-prod");
  await page.goto("./");
  await openFolder(page, { "dev/main.tf": HEALTHY, "prod/main.tf": prod });
  await compare(page, prod);
  await expect(page.locator(".update", { hasText: "prod/" })).toContainText("No change");
});

test("a pasted state that has the name of no root is said to match nothing", async ({ page }) => {
  const named = (name: string) => HEALTHY.replace("vmss-shop", name);
  await page.goto("./");
  await openFolder(page, { "dev/main.tf": named("vmss-dev"), "prod/main.tf": named("vmss-prod") });
  await compare(page, named("vmss-other").replace('"shop" {', '"other" {'));
  await expect(page.getByText("nothing was compared")).toBeVisible();
});

test("a variable file that fits nothing is named, with what a page can do", async ({ page }) => {
  await page.goto("./");
  await openFolder(page, { "main.tf": HEALTHY, "other/prod.tfvars": "colour = 1\n" });
  await expect(region(page, "Not checked")).toContainText("Add the root module");
  await expect(green(page)).toHaveCount(0);
});

test("a paste is downloaded as its configuration alone", async ({ page }) => {
  await page.goto("./");
  await paste(page, `It fails:\n${example("error.txt")}\n\`\`\`hcl\n${ROLLING}\`\`\`\nWhy?`);
  await expect(region(page, "What the error means")).toBeVisible();
  expect(await download(page)).toMatchObject({ name: "main.tf", text: ROLLING });
});
