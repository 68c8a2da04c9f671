/** Underlines findings, and marks their lines in the gutter. */

import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { EditorState, Extension, Text, TransactionSpec } from "@codemirror/state";

import { offsetOf, type Range } from "./positions.ts";

const SEVERITIES = {
  error: "error",
  warning: "warning",
  question: "info",
  advice: "hint",
} as const;

export interface Mark {
  range: Range;
  severity: keyof typeof SEVERITIES;
  message: string;
  rule: string;
}

export const underlines: Extension = lintGutter();

export function underline(state: EditorState, marks: Mark[]): TransactionSpec {
  const diagnostics = marks.map((mark) => diagnostic(state.doc, mark));
  return setDiagnostics(state, diagnostics);
}

function diagnostic(doc: Text, mark: Mark): Diagnostic {
  const from = offsetOf(doc, mark.range.start);
  // A whole block underlined would hide the findings inside it, so only the first line is.
  const to = Math.min(Math.max(offsetOf(doc, mark.range.end), from), doc.lineAt(from).to);
  const source = `${mark.severity}: ${mark.rule}`;
  return { from, to, severity: SEVERITIES[mark.severity], message: mark.message, source };
}
