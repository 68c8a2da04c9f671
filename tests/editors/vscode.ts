// Installs the packaged extension in code-server, and uses it in a browser.
// Usage: node --import tsx tests/editors/vscode.ts VSIX SCREENSHOT

import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, expect as hurried } from "@playwright/test";
import { chromiumPath } from "../support/browsers.ts";

const [vsix, screenshot] = process.argv.slice(2);
if (!vsix || !screenshot) throw new Error("Give the package, and a path for the screenshot.");
const expect = hurried.configure({ timeout: 90_000 });

const work = mkdtempSync(join(tmpdir(), "vmsslint-vscode-"));
const project = join(work, "shop");
mkdirSync(project);
mkdirSync(join(work, "data/User"), { recursive: true });
const settings = {
  "editor.codeActionsOnSave": { "source.fixAll.vmsslint": "explicit" },
  "files.autoSave": "off",
  "workbench.startupEditor": "none",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
};
writeFileSync(join(work, "data/User/settings.json"), JSON.stringify(settings));
const valid = readFileSync("crates/cli/tests/cli/fixtures/valid.tf", "utf8");
const module = `${valid.replace("{\n", "{\n  zone_balance = var.balance\n")}\nvariable "balance" {}\n`;
writeFileSync(join(project, "main.tf"), module);
writeFileSync(join(project, "dev.tfvars"), "balance = false\n");

const flags = ["--user-data-dir", join(work, "data"), "--config", join(work, "config.yaml")];
const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
execFileSync("code-server", [...flags, "--install-extension", resolve(vsix)], { env });
const serving = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-workspace-trust"];
const quiet = ["--disable-telemetry", "--disable-update-check"];
const server = spawn("code-server", [...flags, ...serving, ...quiet], { env, detached: true });
const browser = await chromium.launch({ executablePath: chromiumPath() });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(90_000);

try {
  await page.goto(`${await address()}?folder=${project}`);
  await page.getByRole("treeitem", { name: "main.tf" }).dblclick();
  await page.locator(".squiggly-hint").first().waitFor();

  // A new environment on the disk brings the finding.
  const underline = page.locator(".squiggly-error");
  await expect(async () => {
    // The editor may not be watching the folder yet.
    writeFileSync(join(project, "prod.tfvars"), "balance = true\n");
    await expect(underline).toHaveCount(1, { timeout: 3000 });
  }).toPass({ timeout: 90_000 });
  await page.keyboard.press("Control+Shift+M");
  await expect(page.locator(".markers-panel")).toContainText("zone-balance-without-zones");

  await goTo("2:24");
  await page.keyboard.press("Control+K");
  await page.keyboard.press("Control+I");
  await expect(page.locator(".monaco-hover").first()).toContainText("true from prod.tfvars:1");
  await page.screenshot({ path: screenshot });

  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+.");
  await expect(page.locator(".action-widget").first()).toContainText("Remove the setting");
  await page.keyboard.press("Enter");
  await expect(underline).toHaveCount(0);

  await goTo("3:1");
  await page.keyboard.insertText("  user_data = base64encode(“hello”)\n");
  await expect(underline).not.toHaveCount(0);
  await page.keyboard.press("Control+S");
  await expect.poll(() => readFileSync(join(project, "main.tf"), "utf8")).toContain('("hello")');
  console.log("VS Code: diagnostics, hover, quick fixes and fixing on save work.");
} catch (error) {
  await page.screenshot({ path: screenshot });
  throw error;
} finally {
  await browser.close();
  if (server.pid) process.kill(-server.pid);
  rmSync(work, { recursive: true, maxRetries: 5 });
}

async function address(): Promise<string> {
  for await (const line of createInterface(server.stdout)) {
    const found = /listening on (http:\S+)/.exec(line)?.[1];
    if (found) return found;
  }
  throw new Error("code-server did not start.");
}

async function goTo(place: string): Promise<void> {
  await page.locator(".view-lines").first().click();
  await page.keyboard.press("Control+G");
  await page.locator(".quick-input-box input").fill(`:${place}`);
  await page.keyboard.press("Enter");
}
