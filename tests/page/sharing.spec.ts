import { deflateSync, inflateSync } from "node:zlib";
import { editor, expect, findings, paste, test } from "../support/fixtures.ts";
import {
  button,
  openFiles,
  openWithFault,
  PASSWORD,
  textOf,
  WITH_PASSWORD,
} from "../support/page.ts";
import { ROLLING, RULE } from "../support/rolling.ts";

const linkField = (page) => page.getByRole("textbox", { name: "Link" });
const contentOf = (link: string) => {
  return inflateSync(Buffer.from(link.split("#share=1.")[1], "base64url")).toString();
};
const stored = (page) => page.evaluate(() => [sessionStorage.length, localStorage.length]);

test("a link carries files and options, and no secret", async ({ page, context }) => {
  await page.goto("./");
  const token = "An0ther-Secret-Value!";
  await openFiles(page, { "main.tf": WITH_PASSWORD, "a.tfvars": `db_password = "${token}"\n` });
  await page.getByLabel("Another azurerm version").fill("4.60.0");
  await page.keyboard.press("Enter");
  await button(page, "Share").click();
  const removed = page.getByRole("dialog").getByRole("listitem");
  await expect(removed).toHaveText([/db_password.*a.tfvars:1/, /admin_password.*main.tf:11/]);
  const link = await linkField(page).inputValue();
  expect(contentOf(link)).toContain("upgrade_mode");
  expect(contentOf(link)).not.toContain(PASSWORD);
  expect(contentOf(link)).not.toContain(token);

  const other = await context.newPage();
  await other.goto(link);
  await expect(other.getByLabel("Another azurerm version")).toHaveValue("4.60.0");
  await expect(findings(other, RULE)).toBeVisible();
  await expect(findings(other)).toHaveCount(await findings(page).count());
  await other.getByRole("tab", { name: "main.tf" }).click();
  expect(await textOf(other)).toBe(WITH_PASSWORD.replace(PASSWORD, "<redacted>"));

  await page.getByRole("checkbox", { name: "Include the secrets" }).check();
  await expect(linkField(page)).not.toHaveValue(link);
  expect(contentOf(await linkField(page).inputValue())).toContain(PASSWORD);
});

test("a link that is opened over a text sets it aside", async ({ page }) => {
  await openWithFault(page);
  await button(page, "Share").click();
  const link = await linkField(page).inputValue();
  await page.keyboard.press("Escape");
  await paste(page, "# Mine.");
  await page.goto(link);
  await expect(findings(page, RULE)).toBeVisible();
  await button(page, "Back to your text").click();
  await expect(editor(page)).toHaveText("# Mine.");
});

// Written by the first release. Every later one has to read it.
const FIRST_LINK =
  "1.eNo9y10KQEAUhuHzKf-bmGYBotyyl4OhKTQhyoX9WIeNMRfj9nl74YUT6znb-phFJeRzy4SAqPlk52WNjFV" +
  "zSCL6Ee4J7FMkX3MCgBBctSizHL6eeFDpalSredSn6l4HxRx4";

test("a link of the first release is opened, and the draft is set aside", async ({ page }) => {
  await openWithFault(page);
  await page.goto(`./?again#share=${FIRST_LINK}`);
  await expect(editor(page)).toHaveText('p = "pw"');
  await button(page, "Back to your text").click();
  expect(await textOf(page)).toBe(ROLLING);
});

for (const [fault, message, data] of [
  ["lacks its last character", "is damaged", FIRST_LINK.slice(0, -1)],
  ["is mistyped", "is damaged", FIRST_LINK.replace("Rx4", "Rx5")],
  ["is no base64", "is damaged", "1.é"],
  [
    "unpacks to too much",
    "is too large",
    `1.${deflateSync(Buffer.alloc(40 << 20)).toString("base64url")}`,
  ],
  ["is cut short", "is damaged", "1.eNo9y10KQEAUhuHz"],
  ["is too long", "is too large", `1.${"A".repeat(70_000)}`],
  ["is of a later version", "is from a newer version", "2.AAAA"],
]) {
  test(`a link that ${fault} leaves the text alone`, async ({ page }) => {
    await openWithFault(page);
    await page.goto(`./#share=${data}`);
    await expect(page.getByText(`This link ${message}`)).toBeVisible();
    expect(await textOf(page)).toBe(ROLLING);
  });
}

test("a reload keeps even the last key, and another tab sees nothing", async ({
  page,
  context,
}) => {
  await openWithFault(page);
  await page.keyboard.type("#");
  await page.reload();
  expect(await textOf(page)).toBe(`${ROLLING}#`);
  expect(await stored(page)).toEqual([1, 0]);

  const other = await context.newPage();
  await other.goto("./");
  await expect(other.getByText("Or start from a real problem")).toBeVisible();
});

test("the draft is saved before the event that closes the page has ended", async ({ page }) => {
  await page.clock.install();
  await openWithFault(page);
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.keyboard.type("# Last");
  const draft = await page.evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    return sessionStorage.getItem("vmsslint.draft");
  });
  expect(contentOf(`#share=${draft}`)).toContain("# Last");
});

test("a draft outlasts the tab on request, and one click clears it", async ({ page, context }) => {
  await openWithFault(page);
  await page.getByRole("checkbox", { name: "Keep the draft" }).check();
  await page.close();

  const next = await context.newPage();
  await next.goto("./");
  await expect(findings(next, RULE)).toBeVisible();
  await button(next, "Clear").click();
  await next.reload();
  await expect(next.getByText("Or start from a real problem")).toBeVisible();
  expect(await stored(next)).toEqual([0, 0]);
});

test("the page says when it cannot keep a draft", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await openWithFault(page);
  await expect(page.getByText("cannot keep a draft")).toBeVisible();
});

test("the findings are copied as Markdown, or offered to copy by hand", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openWithFault(page);
  await button(page, "Copy as Markdown").click();
  await expect(page.getByText("Copied the findings")).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toContain(RULE);

  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await button(page, "Copy as Markdown").click();
  await expect(page.getByRole("textbox", { name: "Text to copy" })).toHaveValue(markdown);
});
