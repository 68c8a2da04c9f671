/**
 * The commands that typing needs from the first key on. The build gives this module a copy of
 * them, because the rest of their package would bring the parsers into the first download.
 */

export {
  cursorDocEnd,
  cursorDocStart,
  history,
  historyKeymap,
  insertNewlineKeepIndent,
  invertedEffects,
  isolateHistory,
  redo,
  selectAll,
  selectDocEnd,
  selectDocStart,
  undo,
} from "@codemirror/commands";
