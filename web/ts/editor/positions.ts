/** Converts between the engine's places, in Unicode scalar values, and offsets in UTF-16. */

import type { Text } from "@codemirror/state";

export interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
}

interface Change {
  from: number;
  to: number;
  insert: string;
}

const SURROGATE_PAIRS = /[\ud800-\udbff][\udc00-\udfff]/g;

/** The offset of a place, or of the nearest one that the text has. */
export function offsetOf(doc: Text, { line, column }: Position): number {
  if (line > doc.lines) return doc.length;
  const { from, text } = doc.line(Math.max(line, 1));
  let units = Math.max(column - 1, 0);
  for (const pair of text.matchAll(SURROGATE_PAIRS)) {
    if (pair.index >= units) break;
    units += 1;
  }
  return from + Math.min(units, text.length);
}

export function positionOf(doc: Text, offset: number): Position {
  const { from, number, text } = doc.lineAt(offset);
  const column = text.slice(0, offset - from).replace(SURROGATE_PAIRS, " ").length + 1;
  return { line: number, column };
}

/** One change that turns a text into another and spares what they start and end with. */
export function difference(before: string, after: string): Change {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
