/** Tints the lines that differ from the other side of a comparison. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Line numbers, in rising order. */
export const setChangedLines = StateEffect.define<number[]>();

const tint = Decoration.line({ class: "cm-changed" });

export const changedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(tints, { effects, changes, newDoc }) {
    const numbers = effects.find((effect) => effect.is(setChangedLines))?.value;
    if (!numbers) return tints.map(changes);
    const lines = numbers.filter((number) => number <= newDoc.lines);
    return Decoration.set(lines.map((number) => tint.range(newDoc.line(number).from)));
  },
  provide: (field) => EditorView.decorations.from(field),
});
