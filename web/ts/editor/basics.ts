/** What every text can do at once. Colours and sizes are in the page's style sheet. */

import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";

import * as commands from "./commands.ts";

/** What the page decides about a text in view. */
export interface Look {
  label: string;
  placeholder: string;
  language: "hcl" | "json" | "text";
  readOnly: boolean;
}

export function looks(look: Look): Extension {
  return [
    placeholder(look.placeholder),
    EditorState.readOnly.of(look.readOnly),
    EditorView.contentAttributes.of({ "aria-label": look.label, tabindex: "0" }),
  ];
}

export const basics: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  commands.history(),
  keymap.of([
    ...commands.historyKeymap,
    { key: "Enter", run: commands.insertNewlineKeepIndent },
    // The browser would go only as far as the lines that are drawn.
    { key: "Mod-a", run: commands.selectAll },
    {
      key: "Mod-Home",
      mac: "Cmd-ArrowUp",
      run: commands.cursorDocStart,
      shift: commands.selectDocStart,
    },
    {
      key: "Mod-End",
      mac: "Cmd-ArrowDown",
      run: commands.cursorDocEnd,
      shift: commands.selectDocEnd,
    },
  ]),
  // The page opens dropped files as tabs; CodeMirror would insert their text as well.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];
