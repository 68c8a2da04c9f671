/** What every text can do at once. Colours and sizes are in the page's style sheet. */

import { defaultKeymap } from "@codemirror/commands";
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

/** What the page decides about a text in view. */
export interface Look {
  label: string;
  placeholder: string;
  language: "hcl" | "bicep" | "json" | "text";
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
  // Tab is left unbound, so that the keyboard can always leave the editor.
  keymap.of(defaultKeymap),
  // The page opens dropped files as tabs; CodeMirror would insert their text as well.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];
