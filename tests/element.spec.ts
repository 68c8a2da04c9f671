import { axeViolations, editor, expect, findings, test } from "./support/fixtures.ts";
import { button, download, example, usingGallery } from "./support/page.ts";
import { errorsOf, openPortal } from "./support/portal.ts";
import { MANUAL, ROLLING, RULE } from "./support/rolling.ts";

const element = (id: string, text: string, attributes = "") =>
  `<vmss-lint id="${id}" ${attributes}>${text}</vmss-lint>`;
const textIn = (locator) => locator.evaluate((element) => element.value);

for (const from of ["the same origin", "another origin"]) {
  test(`two elements share one engine under a strict policy, from ${from}`, async ({
    page,
    site,
    portal,
  }) => {
    const host = from === "the same origin" ? site : portal;
    await openPortal(page, host, site, element("a", ROLLING) + element("b", MANUAL));
    await expect.poll(errorsOf(page, "a")).toEqual([RULE]);
    await expect.poll(errorsOf(page, "b")).toEqual([]);
    await expect(findings(page.locator("#b"), RULE)).toHaveCount(0);

    await findings(page.locator("#a"), RULE)
      .getByRole("button", { name: /^Apply/ })
      .first()
      .click();
    await expect.poll(errorsOf(page, "a")).toEqual([]);
    expect(await textIn(page.locator("#a"))).not.toBe(ROLLING);
    expect(await textIn(page.locator("#b"))).toBe(MANUAL);

    // One is the app, and one the engine.
    expect(site.requests.filter((path) => /vmsslint(-web)?_bg/.test(path))).toHaveLength(2);
    expect(page.workers()).toHaveLength(host === site ? 1 : 0);
  });
}

test("nothing large is loaded until an element comes near the viewport", async ({ page, site }) => {
  await openPortal(page, site, site, "<p>Text</p>".repeat(200) + element("a", ROLLING));
  await page.waitForLoadState("networkidle");
  expect(site.requests.filter((path) => /\.gz$|\/app-/.test(path))).toEqual([]);
  await page.locator("#a").scrollIntoViewIfNeeded();
  await expect(findings(page, RULE)).toBeVisible();
});

test("the text loses the indentation of the markup around it", async ({ page, site }) => {
  const indented = `\n<pre>\n${ROLLING.replace(/^(?=.)/gm, "      ")}</pre>\n    `;
  await openPortal(page, site, site, element("a", indented));
  await expect(findings(page, RULE)).toBeVisible();
  expect(await textIn(page.locator("#a"))).toBe(ROLLING);
});

test("`value` and `files` set the input, even out of sight", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", "", "hidden"));
  await page.evaluate((value) => Object.assign(a, { value }), ROLLING);
  await expect.poll(errorsOf(page, "a")).toEqual([RULE]);
  await expect(editor(page)).toBeHidden();

  const files = [
    { name: "web.tf", text: ROLLING.replace('"Rolling"', "local.mode") },
    { name: "locals.tf", text: 'locals {\n  mode = "Rolling"\n}\n' },
  ];
  await page.evaluate((files) => Object.assign(a, { files }), files);
  await expect.poll(() => page.evaluate(() => reports.a.scale_sets[0].file)).toBe("web.tf");
  await expect.poll(errorsOf(page, "a")).toEqual([RULE]);
  await expect(page.evaluate(() => Object.assign(a, { files: ["text"] }))).rejects.toThrow(
    "files must be an array of { name, text }",
  );
});

test("a value that is set before the script has run is kept", async ({ page, site }) => {
  site.pages["/early.js"] = `a.value = ${JSON.stringify(ROLLING)};`;
  await openPortal(page, site, site, `${element("a", MANUAL)}<script src="/early.js"></script>`);
  await expect.poll(errorsOf(page, "a")).toEqual([RULE]);
});

test("attributes set the rules and the provider release, and may change", async ({
  page,
  site,
}) => {
  const attributes = `rules="${RULE}=off" provider-version="3.117.0"`;
  await openPortal(page, site, site, element("a", ROLLING, attributes));
  await expect.poll(errorsOf(page, "a")).toEqual([]);
  expect(await page.evaluate(() => reports.a.scale_sets[0].provider)).toContain("3.117");

  const warning = page.waitForEvent("console", (message) => message.type() === "warning");
  await page.evaluate((rule) => a.setAttribute("rules", `${rule}=never`), RULE);
  expect((await warning).text()).toContain(`The level of ${RULE} must be one of off, on`);
  await expect.poll(errorsOf(page, "a")).toEqual([RULE]);
});

test("a read-only element shows findings and takes no edits", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", ROLLING, "readonly"));
  await expect(findings(page, RULE)).toBeVisible();
  await editor(page).click();
  await page.keyboard.type("typed");
  expect(await textIn(page.locator("#a"))).toBe(ROLLING);
  await expect(page.getByRole("button", { name: /^Apply/, disabled: false })).toHaveCount(0);
});

test("an element keeps its edits when it is removed and added again", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", ROLLING));
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("# one");
  const handle = await page.locator("#a").elementHandle();
  await handle.evaluate((element) => element.remove());
  await handle.evaluate((element) => document.querySelector("main").append(element));

  await expect(findings(page, RULE)).toHaveCount(1);
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type(" two");
  expect(await textIn(page.locator("#a"))).toBe(`${ROLLING}# one two`);
});

test("the host's styles stay out, and so do its shortcuts", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", ROLLING));
  await expect(findings(page, RULE)).toBeVisible();
  const looks = () =>
    page.locator("#a :is(.cm-line, li, button)").evaluateAll((elements) =>
      elements.map((element) => {
        const { color, font, letterSpacing, textTransform, textAlign } = getComputedStyle(element);
        return [color, font, letterSpacing, textTransform, textAlign].join(" ");
      }),
    );
  const before = new Set(await looks());
  await page.evaluate(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`* { color: red; font: italic 10px cursive; letter-spacing: 3px;
      text-transform: uppercase; text-align: right; }`);
    document.adoptedStyleSheets = [sheet];
    window.keys = [];
    addEventListener("keydown", (event) => keys.push(event.key));
  });
  expect(new Set(await looks())).toEqual(before);

  await editor(page).press("s");
  await page.getByRole("heading", { name: "Portal" }).click();
  await page.keyboard.press("f");
  expect(await page.evaluate(() => keys)).toEqual(["f"]);
});

test("an element stores nothing and leaves the address alone", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", MANUAL));
  await editor(page).press("Enter");
  await page.evaluate((value) => Object.assign(a, { value }), ROLLING);
  await expect.poll(errorsOf(page, "a")).toEqual([RULE]);
  const stored = await page.evaluate(async () => [
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...(await caches.keys()),
    ...(await indexedDB.databases()),
    ...(await navigator.serviceWorker.getRegistrations()),
    ...document.cookie,
  ]);
  expect(stored).toEqual([]);
  expect(page.url()).toBe(`${site.origin}/docs`);
});

test("the script may be loaded twice", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", ROLLING));
  const script = site.requests.find((path) => path.includes("/embed-"));
  await page.evaluate((script) => import(`${script}?again`).then(() => {}), script);
  await expect(findings(page, RULE)).toHaveCount(1);
});

test("`theme` overrides the system's, and both themes are accessible", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", ROLLING, 'theme="light"'));
  await expect(findings(page, RULE)).toBeVisible();
  const ink = () => editor(page).evaluate((element) => getComputedStyle(element).color);
  const light = await ink();
  expect(await axeViolations(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await ink()).toBe(light);

  await page.evaluate(() => a.setAttribute("theme", "dark"));
  await expect.poll(ink).not.toBe(light);
  expect(await axeViolations(page)).toEqual([]);
});

test("an element fits a phone", async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await openPortal(page, site, site, element("a", ROLLING));
  await expect(findings(page, RULE)).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("an answer does not outlast the value that it was about", async ({ page, site }) => {
  await openPortal(page, site, site, element("a", ""));
  await page.evaluate((value) => Object.assign(a, { value }), usingGallery("first"));
  await button(findings(page), /^generalized$/).click();
  await expect(findings(page, "image-state-unknown")).toHaveCount(0);
  await page.evaluate(() => Object.assign(a, { value: a.value.replaceAll("shop", "other") }));
  await expect(findings(page, "image-state-unknown")).toBeVisible();
});

test("a template is drawn, and downloaded without the error above it", async ({ page, site }) => {
  const template = example("rolling.json");
  await openPortal(page, site, site, element("a", example("error.txt") + template));
  await expect(page.getByRole("img", { name: /linked resources/ })).toContainText("vmss-web");
  expect(await download(page)).toMatchObject({ name: "azuredeploy.json", text: template });
});
