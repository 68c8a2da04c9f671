/** The `postMessage` API of the iframe view, as docs/embedding.md describes it. */

import type { Options, Report } from "vmsslint";
import { call } from "./engine/client.ts";
import type { Settings } from "./host.ts";
import { THEMES } from "./settings.ts";
import { areFiles, filesOf, type View } from "./view.ts";

const VERSION = 1;

type Message = Record<string, unknown>;
type Reply =
  | { type: "findings"; report: Report }
  | { type: "height"; height: number }
  | { type: "error"; message: string };

/** Obeys the parent window. Nothing is sent until it has written, and then only to its origin. */
export function serveParent(view: View, element: HTMLElement): void {
  let parentOrigin: string | undefined;
  let latest: Report | undefined;
  let queue = Promise.resolve();
  const inAddress = view.settings.options;

  function send(reply: Reply): void {
    // An opaque origin cannot be named as a target, so such a parent gets no answers.
    if (!parentOrigin || parentOrigin === "null") return;
    parent.postMessage({ vmsslint: VERSION, ...reply }, parentOrigin);
  }

  function sendHeight(): void {
    send({ type: "height", height: Math.ceil(element.getBoundingClientRect().height) });
  }

  async function obey(message: Message): Promise<void> {
    const changed = await apply(message, view, inAddress);
    paintCanvas(view.settings);
    sendHeight();
    if (!changed && latest) send({ type: "findings", report: latest });
  }

  view.onReport = (report) => {
    latest = report;
    send({ type: "findings", report });
  };
  paintCanvas(view.settings);
  new ResizeObserver(sendHeight).observe(element);
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || parent === window || data?.vmsslint === undefined) return;
    parentOrigin = origin;
    queue = queue
      .then(() => obey(data))
      .catch((error) => send({ type: "error", message: error.message }));
  });
}

/** The frame's own background shows at the view's corners, and below it in a tall frame. */
function paintCanvas({ theme }: Settings): void {
  document.documentElement.style.colorScheme = theme === "auto" ? "" : theme;
}

/** Applies all of a message or none of it. Tells whether it changed what is analysed. */
async function apply(message: Message, view: View, inAddress: Options): Promise<boolean> {
  const { vmsslint, type, text, files, theme, readOnly, options, ...unknown } = message;
  if (vmsslint !== VERSION) throw new Error(`This frame speaks version ${VERSION} only.`);
  if (type !== "set") throw new Error('`type` must be "set".');
  const [stray] = Object.keys(unknown);
  if (stray) throw new Error(`A message has no member \`${stray}\`.`);
  if (text !== undefined && typeof text !== "string") throw new Error("`text` must be a string.");
  const input = text === undefined ? files : filesOf(text);
  if (input !== undefined && !areFiles(input)) {
    throw new Error("`files` must be an array of { name, text }.");
  }
  const settings = await settingsOf(message, view.settings, inAddress);

  const before = JSON.stringify([view.files, view.settings.options]);
  view.settings = settings;
  if (input) view.files = input;
  return JSON.stringify([view.files, view.settings.options]) !== before;
}

/** A message's options replace those of earlier messages, and are laid over the address's. */
async function settingsOf(
  message: Message,
  current: Settings,
  inAddress: Options,
): Promise<Settings> {
  const { theme: written = current.theme, readOnly = current.readOnly } = message;
  const theme = THEMES.find((known) => known === written);
  if (!theme) throw new Error(`\`theme\` must be one of ${THEMES.join(", ")}.`);
  if (typeof readOnly !== "boolean") throw new Error("`readOnly` must be true or false.");
  if (message.options === undefined) return { theme, readOnly, options: current.options };
  // Only the engine knows which options there are, and it rejects any others.
  await call("analyze", { options: message.options });
  const given = message.options as Options;
  const rules = { ...inAddress.rules, ...given.rules };
  return { theme, readOnly, options: { ...inAddress, ...given, rules } };
}
