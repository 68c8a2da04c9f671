/** The keys that work anywhere in a view. The page carries them out, as it holds the history. */

export type Command = "undo" | "redo" | "next" | "previous" | "fix";

/** A second press this soon was meant for the control that got the first. */
const REPEAT_MILLISECONDS = 700;

export function listenToKeys(root: ShadowRoot, run: (command: Command) => void): AbortController {
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  let pressedControlAt = Number.NEGATIVE_INFINITY;

  function take(event: Event, command?: Command): void {
    event.preventDefault();
    event.stopPropagation();
    if (command) run(command);
  }

  /** A button such as Apply hands the focus to the editor, where its key would type. */
  function isRepeatedPress(event: KeyboardEvent): boolean {
    const isPress = event.key === "Enter" || event.key === " ";
    const isInEditor = isIn(event, ".cm-content");
    const isSoon = event.timeStamp - pressedControlAt < REPEAT_MILLISECONDS;
    const isOnControl = isPress && (isSoon || !isInEditor);
    pressedControlAt = isOnControl ? event.timeStamp : Number.NEGATIVE_INFINITY;
    return isOnControl && isInEditor;
  }

  function onKey(event: Event): void {
    if (!(event instanceof KeyboardEvent)) return;
    const command = isIn(event, FIELDS) ? undefined : commandOf(event);
    if (isRepeatedPress(event) || command) take(event, command);
  }

  /** The browser's own Undo, from a menu or a gesture. */
  function onInput(event: Event): void {
    if (!(event instanceof InputEvent) || isIn(event, FIELDS)) return;
    if (event.inputType === "historyUndo") take(event, "undo");
    if (event.inputType === "historyRedo") take(event, "redo");
  }

  root.addEventListener("keydown", onKey, options);
  root.addEventListener("beforeinput", onInput, options);
  return stop;
}

/** These keep the browser's own Undo. */
const FIELDS = "input:not([type=checkbox], [type=file]), textarea";

function isIn({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function commandOf(event: KeyboardEvent): Command | undefined {
  if (event.key === "F8") return event.shiftKey ? "previous" : "next";
  if (event.altKey || !(event.ctrlKey || event.metaKey)) return undefined;
  // On a keyboard without Latin letters, the key's place stands for its letter.
  const isLatin = event.key.charCodeAt(0) < 128;
  const key = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  if (key === "y") return "redo";
  return key === "." ? "fix" : undefined;
}
