/**
 * Measures the site in dist/ in Chromium: the time to the first result and, given the path of a
 * large template, typing in it and memory over edits.
 */

import { readFileSync } from "node:fs";
import { type Browser, chromium, type Page } from "@playwright/test";
import { chromiumPath } from "../../tests/support/browsers.ts";
import { Server } from "../../tests/support/server.ts";
import { SlowLink } from "./slow-link.ts";
import { MIB, quantile, row } from "./table.ts";

const VISITS = 5;
const KEYS = 100;
const EDITS = 1000;
const RULE = "rolling-without-health-signal";

const editor = (page: Page) => page.getByRole("textbox", { name: "Configuration" });
const finding = (page: Page, text: string) =>
  page.getByRole("region", { name: "Findings" }).getByText(text).first();

async function open(page: Page, name: string, text: string): Promise<void> {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.getByLabel("Open files").last().setInputFiles(file);
}

/** Milliseconds from the start of a visit to a finding, for a text that is pasted at once. */
async function firstResult(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  const text = readFileSync("tests/inputs/rolling.tf", "utf8");
  // This waits inside the page, because Playwright looks less and less often.
  return page.evaluate(
    async ({ text, rule }) => {
      let hasPasted = false;
      while (performance.now() < 60_000) {
        await new Promise(requestAnimationFrame);
        const root = document.getElementById("app")?.shadowRoot;
        if (root?.textContent?.includes(rule)) return performance.now();
        const textbox = root?.querySelector('[aria-label="Configuration"][role="textbox"]');
        if (hasPasted || !textbox) continue;
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        textbox.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        hasPasted = true;
      }
      throw new Error("The page showed no result.");
    },
    { text, rule: RULE },
  );
}

/** A visit with empty caches, and one in a new tab once the service worker has stored the site. */
async function loading(browser: Browser, server: Server): Promise<void> {
  const link = new SlowLink(10, 40);
  const url = await link.start(server.url);
  const first: number[] = [];
  const second: number[] = [];
  for (let visit = 0; visit < VISITS; visit++) {
    const context = await browser.newContext();
    // Without a draft to restore, both visits do the same.
    await context.addInitScript(() => location.protocol === "http:" && localStorage.clear());
    for (const times of [first, second]) {
      const page = await context.newPage();
      // With a new window Chromium loads pages of its own, such as the address bar's.
      await page.waitForTimeout(2000);
      times.push(await firstResult(page, url));
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      await page.close();
    }
    await context.close();
  }
  link.stop();
  for (const [measure, times, target] of [
    ["To the first result at 10 Mbit/s and 40 ms", first, 2.5],
    ["To the first result on a second visit", second, 0.5],
  ] as const) {
    const seconds = quantile(times, 0.5) / 1000;
    row(measure, `Median ${seconds.toFixed(2)} s`, `${target} s`, seconds <= target);
  }
}

/** The time from each key to the next frame, at a pace with pauses in which checks start. */
async function typing(page: Page, template: string): Promise<void> {
  await open(page, "azuredeploy.json", template.replace('"ReadOnly"', '"ReadOnl"'));
  await finding(page, "invalid-property-value").waitFor();
  await editor(page).press("ControlOrMeta+Home");
  const delays: number[] = [];
  for (let key = 1; key <= KEYS; key++) {
    const start = performance.now();
    await page.keyboard.press("Space");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    delays.push(performance.now() - start);
    await page.waitForTimeout(key % 5 === 0 ? 800 : 100);
  }
  const [median, slow] = [quantile(delays, 0.5), quantile(delays, 0.95)];
  const figures = `Median ${median.toFixed(0)} ms, 95th percentile ${slow.toFixed(0)} ms`;
  row("From key to frame in the 4 MB template", figures, "Under 100 ms", slow < 100);
}

/** The page's heap and the WebAssembly memories of the page and its worker, in MiB. */
async function memory(page: Page): Promise<number> {
  type Measuring = Performance & { measureUserAgentSpecificMemory(): Promise<{ bytes: number }> };
  await page.requestGC();
  const measure = () => (performance as Measuring).measureUserAgentSpecificMemory();
  return (await page.evaluate(measure)).bytes / MIB;
}

/** Each edit brings the fault or takes it away, and the next waits for its report. */
async function editing(page: Page): Promise<void> {
  const text = readFileSync("tests/inputs/rolling.tf", "utf8");
  await open(page, "main.tf", `${text}# vmsslint-ignore-file: ${RULE}`);
  await editor(page).press("ControlOrMeta+End");
  const sizes: number[] = [];
  for (let edit = 1; edit <= EDITS; edit++) {
    const breaks = edit % 2 === 1;
    await page.keyboard.press(breaks ? "x" : "Backspace");
    await finding(page, "unknown-rule-name").waitFor({ state: breaks ? "attached" : "detached" });
    if (edit % (EDITS / 4) === 0) sizes.push(await memory(page));
  }
  const figures = `${sizes.map((size) => size.toFixed(1)).join(", ")} MiB`;
  const growth = (sizes.at(-1) ?? 0) - (sizes[1] ?? 0);
  row("Memory after each 250 of 1,000 edits", figures, "Under 1 MiB more after 500", growth < 1);
}

/** The measures of work in the page, each in a new one. */
async function working(browser: Browser, server: Server, template: string): Promise<void> {
  // Chromium measures memory only for an isolated page.
  server.headers["Cross-Origin-Opener-Policy"] = "same-origin";
  server.headers["Cross-Origin-Embedder-Policy"] = "require-corp";
  for (const measure of [(page: Page) => typing(page, template), editing]) {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    await page.goto(server.url);
    await measure(page);
    await page.close();
  }
}

const server = await new Server().start();
// Without this flag, Chromium measures memory only now and then.
const args = ["--enable-blink-features=ForceEagerMeasureMemory"];
const browser = await chromium.launch({ executablePath: chromiumPath(), args });
try {
  await loading(browser, server);
  const [, , templatePath] = process.argv;
  if (templatePath) await working(browser, server, readFileSync(templatePath, "utf8"));
} finally {
  await browser.close();
  server.stop();
}
