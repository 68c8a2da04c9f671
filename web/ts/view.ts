import type { File, Report } from "vmsslint";
import type { App, Host, Settings } from "./host.ts";
import { loadApp } from "./loading.ts";
import { showFailure, showWaiting } from "./placeholder.ts";
import { readSettings } from "./settings.ts";

/** The app in an element's shadow root. Files and settings last while it is closed or loading. */
export class View {
  /** The fragment of a share link, which is the input until there are files. */
  link = "";
  onReport: (report: Report) => void = () => {};

  readonly #kind: Host["view"];
  readonly #root: ShadowRoot;
  #files: File[] = [];
  #settings = readSettings(() => null);
  #app: App | undefined;
  #wanted = false;

  constructor(element: HTMLElement, kind: Host["view"]) {
    this.#kind = kind;
    this.#root = element.attachShadow({ mode: "open" });
    showWaiting(this.#root);
  }

  get files(): File[] {
    return structuredClone(this.#files);
  }

  set files(files: File[]) {
    this.#keep(files.map(({ name, text }) => ({ name, text })));
    this.#app?.setFiles(this.#files);
  }

  get settings(): Settings {
    return this.#settings;
  }

  set settings(settings: Settings) {
    this.#settings = settings;
    this.#app?.configure(settings);
  }

  /** Loads and shows the app, or says why it cannot. */
  async open(): Promise<App | undefined> {
    this.#wanted = true;
    try {
      const mount = await loadApp();
      if (!this.#wanted || this.#app) return this.#app;
      this.#app = mount(this.#root, {
        view: this.#kind,
        settings: this.#settings,
        files: this.#files,
        link: this.link,
        onFiles: (files) => this.#keep(files),
        onReport: (report) => this.onReport(report),
      });
    } catch (error) {
      showFailure(this.#root, error, this.#files);
    }
    return this.#app;
  }

  close(): void {
    this.#wanted = false;
    this.#app?.destroy();
    this.#app = undefined;
    showWaiting(this.#root);
  }

  #keep(files: File[]): void {
    this.#files = files;
    if (files.some((file) => file.text)) this.link = "";
  }
}

/** The files for a bare text. The engine finds the format from the content. */
export function filesOf(text: string): File[] {
  return [{ name: "main.tf", text }];
}

export function areFiles(value: unknown): value is File[] {
  return (
    Array.isArray(value) &&
    value.every((file) => typeof file?.name === "string" && typeof file.text === "string")
  );
}
