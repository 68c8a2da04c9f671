/** Ties together the undo steps of a change that spans several texts. */

import { invertedEffects } from "@codemirror/commands";
import { type Extension, StateEffect, type Text } from "@codemirror/state";

/** One text's part in such a change. */
export interface Link {
  id: number;
  before: Text;
  after: Text;
}

export const linkedChange = StateEffect.define<Link[]>();

/** Keeps the links in the history, so that they come back with each undo and redo. */
export const linkedHistory: Extension = invertedEffects.of((transaction) => {
  return transaction.effects.filter((effect) => effect.is(linkedChange));
});
