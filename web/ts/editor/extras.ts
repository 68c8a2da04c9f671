/** What the editor gains after the first result: syntax, underlines and values. */

import { jsonLanguage } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";
import { hcl } from "codemirror-lang-hcl";

import type { Look } from "./basics.ts";
import { bicep } from "./bicep.ts";
import { underlines } from "./underlines.ts";
import { type HoverSource, valueHover } from "./value-hover.ts";

export { underline } from "./underlines.ts";

export const languages: Record<Look["language"], Extension> = {
  hcl: hcl(),
  bicep,
  json: jsonLanguage,
  text: [],
};

export function extensions(hover: HoverSource): Extension {
  return [
    underlines,
    valueHover(hover),
    indentOnInput(),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
  ];
}
