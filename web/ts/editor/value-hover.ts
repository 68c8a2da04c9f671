/** Shows the value of the expression under the pointer, or at the cursor on F2. */

import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";

import { offsetOf, type Position, positionOf, type Range } from "./positions.ts";

export interface Hover {
  range: Range;
  text: string;
}

export type HoverSource = (position: Position) => Promise<Hover | null>;

export function valueHover(ask: HoverSource): Extension {
  async function source(view: EditorView, offset: number): Promise<Tooltip | null> {
    const { doc } = view.state;
    const hover = await ask(positionOf(doc, offset));
    if (!hover || view.state.doc !== doc) return null;
    const dom = document.createElement("pre");
    dom.className = "cm-value";
    dom.textContent = hover.text;
    // Any update cancels a tooltip that is still pending, so screen readers are told afterwards.
    const announce = () => view.dispatch({ effects: EditorView.announce.of(hover.text) });
    const mount = () => queueMicrotask(announce);
    const [pos, end] = [offsetOf(doc, hover.range.start), offsetOf(doc, hover.range.end)];
    return { pos, end, above: true, create: () => ({ dom, mount }) };
  }

  function showAtCursor(view: EditorView): boolean {
    activateHover(view, view.state.selection.main.head, 1, {
      until: ({ docChanged, selection }) => docChanged || selection !== undefined,
    });
    return true;
  }

  const tooltip = hoverTooltip(source, { hideOnChange: true });
  return [tooltip, keymap.of([{ key: "F2", run: showAtCursor }])];
}
