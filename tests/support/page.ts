import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Page } from "@playwright/test";
import { expect, findings, paste, test } from "./fixtures.ts";
import { ROLLING, RULE } from "./rolling.ts";

export const example = (name: string) => readFileSync(`web/examples/${name}`, "utf8");

export const button = (scope, name: string | RegExp) => scope.getByRole("button", { name });

export const applyButton = (scope) => button(scope, /^Apply/).first();

export const region = (page: Page, name: string) => page.getByRole("region", { name });

/** Opens the page, pastes a scale set with one fault, and waits for the finding. */
export async function openWithFault(page: Page, text = ROLLING): Promise<void> {
  await page.goto("./");
  await paste(page, text);
  await expect(findings(page, RULE)).toBeVisible();
}

/** The active file as it is downloaded. The editor draws only the lines that are in view. */
export async function download(page: Page, name = "Download") {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const bytes = readFileSync(await file.path());
  return { name: file.suggestedFilename(), bytes, text: bytes.toString() };
}

export const textOf = async (page: Page) => (await download(page)).text;

export async function openFiles(page: Page, files: Record<string, string | Buffer>) {
  const picked = Object.entries(files).map(([name, content]) => {
    return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
  });
  await page.getByLabel("Open files").last().setInputFiles(picked);
  await expect(page.getByText(/^Opened \d+ files?/)).toBeVisible();
}

let folders = 0;

/** Writes files into a new folder, and gives its path. */
export function writeFolder(files: Record<string, string>): string {
  const folder = test.info().outputPath(`folder${folders++}`);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }
  return folder;
}

export async function openFolder(page: Page, files: Record<string, string>): Promise<void> {
  await page.getByLabel("Open folder").last().setInputFiles(writeFolder(files));
  await expect(page.getByRole("tab", { name: Object.keys(files)[0] }).first()).toBeVisible();
}

/** A scale set that boots from the image `base` of a gallery that is not in the text. */
export const usingGallery = (gallery: string) =>
  example("reimage.tf").replace(
    /source_image_reference \{[^}]*\}/,
    'source_image_id = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a' +
      `/providers/Microsoft.Compute/galleries/${gallery}/images/base"`,
  );

/** The rolling scale set with a password in it. */
export const PASSWORD = "Corr3ct-Horse-Battery!";
export const WITH_PASSWORD = ROLLING.replace(
  /^ {2}upgrade_mode.*\n/m,
  (line) => `  admin_password      = "${PASSWORD}"\n${line}`,
);

/** A scale set whose upgrade mode comes from a variable that another file sets. */
export const PROJECT = {
  "main.tf": `${ROLLING.replace('"Rolling"', "var.mode")}\nvariable "mode" {}\n`,
  "terraform.tfvars": 'mode = "Rolling"\n',
};
