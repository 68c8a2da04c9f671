/** CodeMirror, as the page sees it: numbered texts, of which each pane shows one. */

import {
  Annotation,
  Compartment,
  EditorState,
  type Extension,
  type StateEffect,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import { basics, type Look, looks } from "./editor/basics.ts";
import { changedLines, setChangedLines } from "./editor/changed-lines.ts";
import { type Command, listenToKeys } from "./editor/keys.ts";
import { difference, offsetOf, type Position, type Range } from "./editor/positions.ts";
import type { Mark } from "./editor/underlines.ts";
import type { Hover, HoverSource } from "./editor/value-hover.ts";

export interface EditorEvents {
  /** The user changed a text. `isNew` says that none of the old one is left, as after a paste. */
  edited(id: number, isNew: boolean): void;
  hover(id: number, position: Position, answer: (hover: Hover | null) => void): void;
  command(command: Command): void;
}

/** What a pane and a text that is in no pane have in common. */
interface Holder {
  readonly state: EditorState;
  dispatch(transaction: Transaction): void;
}

interface Entry {
  state: EditorState;
  look?: Look;
  scroll?: StateEffect<unknown>;
  /** The findings in the text as it is now. */
  marks: Mark[];
}

interface Pane {
  id: number;
  view: EditorView;
}

const lookSlot = new Compartment();
const extrasSlot = new Compartment();
const byPage = Annotation.define<true>();

/** The texts of one page. Each keeps its selection while it is out of view. */
export class Editor {
  readonly #root: ShadowRoot;
  readonly #events: EditorEvents;
  readonly #keys: AbortController;
  readonly #entries = new Map<number, Entry>();
  readonly #panes = new Map<Element, Pane>();
  #extras: typeof import("./editor/extras.ts") | undefined;

  constructor(root: ShadowRoot, events: EditorEvents) {
    this.#root = root;
    this.#events = events;
    this.#keys = listenToKeys(root, events.command);
  }

  /** Fetches what the first result can do without. If that fails, the texts stay plain. */
  async loadExtras(): Promise<void> {
    const extras = await import("./editor/extras.ts").catch((error) => {
      console.warn(`vmsslint: The editor has no colours or underlines: ${error}`);
    });
    if (!extras || this.#extras) return;
    this.#extras = extras;
    for (const [id, entry] of this.#entries) {
      const look = lookSlot.reconfigure(this.#looks(entry.look));
      this.#update(id, { effects: [look, extrasSlot.reconfigure(this.#extrasFor(id))] });
      this.#update(id, extras.underline(entry.state, entry.marks));
    }
  }

  open(id: number, text: string): void {
    const slots = [lookSlot.of([]), extrasSlot.of(this.#extrasFor(id))];
    const extensions = [slots, basics, changedLines];
    this.#entries.set(id, { state: EditorState.create({ doc: text, extensions }), marks: [] });
  }

  close(id: number): void {
    this.#entries.delete(id);
  }

  text(id: number): string | undefined {
    return this.#entries.get(id)?.state.doc.toString();
  }

  /** Shows a text inside an element. Does nothing when it is there already with this look. */
  show(parent: Element, id: number, look: Look): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    const pane = this.#panes.get(parent) ?? this.#addPane(parent, id, entry.state);
    if (pane.id !== id) {
      const left = this.#entries.get(pane.id);
      if (left) left.scroll = pane.view.scrollSnapshot();
      pane.id = id;
      pane.view.setState(entry.state);
      pane.view.dispatch({ effects: entry.scroll ?? [] });
    }
    if (JSON.stringify(entry.look) === JSON.stringify(look)) return;
    entry.look = look;
    pane.view.dispatch({ effects: lookSlot.reconfigure(this.#looks(look)) });
  }

  /** Replaces texts, and puts the cursor of each after its change. */
  replace(texts: [id: number, text: string][]): void {
    for (const [id, text] of texts) {
      const changes = difference(this.text(id) ?? "", text);
      const selection = { anchor: changes.from + changes.insert.length };
      this.#update(id, { changes, selection, annotations: byPage.of(true) });
    }
  }

  /** Underlines findings, and tints the lines that differ from the other side of a comparison. */
  mark(id: number, marks: Mark[], changed: number[]): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    entry.marks = marks;
    const underlines = this.#extras?.underline(entry.state, marks) ?? {};
    this.#update(id, underlines, { effects: setChangedLines.of(changed) });
  }

  /** Scrolls a place into view inside its pane, and moves neither the page nor the cursor. */
  reveal(id: number, range: Range): void {
    const view = this.#view(id);
    if (!view) return;
    view.requestMeasure({
      read: () => view.lineBlockAt(offsetOf(view.state.doc, range.start)).top,
      write: (top) => {
        const { scrollTop, clientHeight } = view.scrollDOM;
        const isInView = top > scrollTop && top < scrollTop + clientHeight * 0.75;
        if (!isInView) view.scrollDOM.scrollTop = top - clientHeight / 3;
      },
    });
  }

  /** Puts the cursor at a place, if one is given, and takes the focus there. */
  focus(id: number, range: Range | null): void {
    const view = this.#view(id);
    if (!view) return;
    if (range) {
      const anchor = offsetOf(view.state.doc, range.start);
      const effects = EditorView.scrollIntoView(anchor, { yMargin: view.dom.clientHeight / 3 });
      view.dispatch({ selection: { anchor }, effects });
    }
    // On a touch screen the focus would raise a keyboard over the findings.
    if (!matchMedia("(pointer: coarse)").matches) view.focus();
  }

  destroy(): void {
    this.#keys.abort();
    for (const { view } of this.#panes.values()) view.destroy();
    this.#panes.clear();
    this.#entries.clear();
  }

  #looks(look: Look | undefined): Extension {
    return look ? [looks(look), this.#extras?.languages[look.language] ?? []] : [];
  }

  #extrasFor(id: number): Extension {
    const hover: HoverSource = (position) => {
      return new Promise((answer) => this.#events.hover(id, position, answer));
    };
    return this.#extras?.extensions(hover) ?? [];
  }

  #addPane(parent: Element, id: number, state: EditorState): Pane {
    const dispatchTransactions = (transactions: readonly Transaction[]): void => {
      pane.view.update(transactions);
      for (const transaction of transactions) this.#record(pane.id, transaction);
    };
    const view = new EditorView({ state, parent, root: this.#root, dispatchTransactions });
    const pane: Pane = { id, view };
    this.#panes.set(parent, pane);
    return pane;
  }

  #view(id: number): EditorView | undefined {
    return [...this.#panes.values()].find((pane) => pane.id === id)?.view;
  }

  #holder(id: number): Holder | undefined {
    const state = this.#entries.get(id)?.state;
    const dispatch = (transaction: Transaction): void => {
      this.#record(id, transaction);
    };
    return state && (this.#view(id) ?? { state, dispatch });
  }

  #update(id: number, ...specs: TransactionSpec[]): void {
    const holder = this.#holder(id);
    holder?.dispatch(holder.state.update(...specs));
  }

  #record(id: number, transaction: Transaction): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    entry.state = transaction.state;
    if (!transaction.docChanged) return;
    entry.marks = [];
    if (!transaction.annotation(byPage)) this.#events.edited(id, replacesAll(transaction));
  }
}

function replacesAll({ changes, startState: { doc } }: Transaction): boolean {
  let isKept = false;
  changes.iterGaps((from, _, length) => {
    isKept ||= /\S/.test(doc.sliceString(from, from + Math.min(length, 1000)));
  });
  return !isKept;
}

export function createEditor(root: ShadowRoot, events: EditorEvents): Editor {
  return new Editor(root, events);
}
