import { editor, expect, findings, paste, test } from "./support/fixtures.ts";
import { errorsIn, MANUAL, ROLLING, RULE } from "./support/rolling.ts";

/** Opens a portal whose frame shows the site, and which records whatever it is sent. */
async function openFrame({ page, site, portal }, sandbox: string, query = "") {
  // Only a frame with no origin of its own needs this header.
  if (!sandbox.includes("allow-same-origin")) site.headers["Access-Control-Allow-Origin"] = "*";
  portal.pages["/"] = `<!doctype html>
    <script>messages = []; addEventListener("message", ({ data }) => messages.push(data))</script>
    <iframe src="${site.url}index.html?embed${query}" sandbox="${sandbox}" width="900"></iframe>`;
  await page.goto(portal.origin);
  return {
    frame: page.frameLocator("iframe").first(),
    send: (message) =>
      page.evaluate(
        (message) => frames[0].postMessage({ vmsslint: 1, type: "set", ...message }, "*"),
        message,
      ),
    latest: (type) => page.evaluate((type) => messages.findLast((m) => m.type === type), type),
  };
}

for (const sandbox of ["allow-scripts", "allow-scripts allow-same-origin"]) {
  test(`a frame on a second origin works with sandbox="${sandbox}"`, async ({
    page,
    site,
    portal,
  }) => {
    const { frame, send, latest } = await openFrame({ page, site, portal }, sandbox);
    const errors = async () => errorsIn((await latest("findings"))?.report);
    await send({ text: ROLLING });
    await expect.poll(errors).toEqual([RULE]);
    expect((await latest("findings")).vmsslint).toBe(1);

    // A frame of the height that it asks for shows all of its content, and no more.
    await expect(findings(frame, RULE)).toBeVisible();
    await expect(async () => {
      const { height } = await latest("height");
      await page.locator("iframe").evaluate((e, height) => Object.assign(e, { height }), height);
      const bottom = await frame.locator("#app").evaluate((e) => e.getBoundingClientRect().bottom);
      expect(Math.ceil(bottom)).toBe(height);
      expect(await frame.locator("html").evaluate((e) => e.scrollHeight)).toBe(height);
    }).toPass();

    await findings(frame, RULE)
      .getByRole("button", { name: /^Apply/ })
      .first()
      .click();
    await expect.poll(errors).toEqual([]);
    expect(site.requests.filter((path) => path.endsWith("/sw.js"))).toEqual([]);
  });
}

test("a frame says nothing until its parent writes", async ({ page, site, portal }) => {
  const { frame, send, latest } = await openFrame({ page, site, portal }, "allow-scripts");
  await paste(frame, ROLLING);
  await expect(findings(frame, RULE)).toBeVisible();
  expect(await page.evaluate(() => messages)).toEqual([]);
  await send({});
  await expect.poll(async () => errorsIn((await latest("findings"))?.report)).toEqual([RULE]);
});

test("a frame ignores windows other than its parent", async ({ page, site, portal }) => {
  const { frame, send } = await openFrame({ page, site, portal }, "allow-scripts");
  await send({ text: ROLLING });
  await expect(findings(frame, RULE)).toBeVisible();

  portal.pages["/sibling"] = `<script>
    parent.frames[0].postMessage({ vmsslint: 1, type: "set", text: "from a sibling" }, "*");
  </script>`;
  await page.evaluate(async () => {
    const sibling = Object.assign(document.createElement("iframe"), { src: "/sibling" });
    await new Promise((onload) => document.body.append(Object.assign(sibling, { onload })));
  });
  // Messages are obeyed in order, so the sibling's has been seen once this one has.
  await send({ readOnly: true });
  await expect(editor(frame)).not.toBeEditable();
  await expect(editor(frame)).toContainText('variable "public_key"');
});

test("the query and messages set options", async ({ page, site, portal }) => {
  const query = `&rules=${RULE}=off`;
  const { send, latest } = await openFrame({ page, site, portal }, "allow-scripts", query);
  const report = async () => (await latest("findings"))?.report;
  await send({ files: [{ name: "web.tf", text: ROLLING }] });
  await expect.poll(async () => (await report())?.scale_sets[0]?.file).toBe("web.tf");
  expect(errorsIn(await report())).toEqual([]);
  await send({ options: { provider_version: "4.60.0" } });
  await expect.poll(async () => (await report()).scale_sets[0].provider).toBe("4.60.0");
  expect(errorsIn(await report())).toEqual([]);
  await send({ options: { rules: { [RULE]: "on" } } });
  await expect.poll(async () => errorsIn(await report())).toEqual([RULE]);
});

test("a frame that may submit no form adds and renames files", async ({ page, site, portal }) => {
  const { frame, send } = await openFrame({ page, site, portal }, "allow-scripts");
  await send({ files: ["a.tf", "b.tf"].map((name) => ({ name, text: "# A comment." })) });
  await frame.getByRole("button", { name: "Add a file" }).press("Enter");
  await frame.getByLabel("File name").fill("c.tf");
  await frame.getByLabel("File name").press("Enter");
  await frame.getByRole("button", { name: "Rename" }).press("Enter");
  await frame.getByLabel("File name").fill("d.tf");
  await frame.getByRole("button", { name: "Save" }).press("Enter");
  await expect(frame.getByRole("tab")).toHaveText(["a.tf", "b.tf", "d.tf"]);
});

test("a frame's own background follows its theme", async ({ page, site, portal }) => {
  const { frame, send } = await openFrame({ page, site, portal }, "allow-scripts", "&theme=light");
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "light");
  await send({ theme: "dark" });
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a share link's fragment gives a frame its text", async ({ page, site, portal }) => {
  await page.goto("./");
  await paste(page, ROLLING);
  await page.getByRole("button", { name: "Share" }).click();
  const link = page.getByRole("dialog").getByRole("textbox");
  await expect(link).toHaveValue(/#/);
  const { hash } = new URL(await link.inputValue());

  const { frame } = await openFrame({ page, site, portal }, "allow-scripts", hash);
  await expect(findings(frame, RULE)).toBeVisible();
});

test("a bad message gets an error and changes nothing", async ({ page, site, portal }) => {
  const { frame, send, latest } = await openFrame({ page, site, portal }, "allow-scripts");
  await send({ text: ROLLING });
  for (const [message, reason] of [
    [{ vmsslint: 2 }, "version 1 only"],
    [{ type: "get" }, '`type` must be "set"'],
    [{ value: "" }, "no member `value`"],
    [{ text: 5 }, "`text` must be a string"],
    [{ text: undefined, files: ["a"] }, "`files` must be an array"],
    [{ theme: "blue" }, "`theme` must be one of auto, light, dark"],
    [{ readOnly: "yes" }, "`readOnly` must be true or false"],
    [{ options: { providerVersion: "4" } }, "unknown member `providerVersion`"],
  ]) {
    await send({ text: MANUAL, ...message });
    await expect.poll(async () => (await latest("error"))?.message).toContain(reason);
  }
  await expect(findings(frame, RULE)).toBeVisible();
});
