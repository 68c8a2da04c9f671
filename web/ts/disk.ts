/** Reads the files that a user picks or drops, and hands files back. */

import { isSearched } from "vmsslint-web";
import { call } from "./engine/client.ts";

/** Something to open. */
type Pick = File | FileSystemEntry;

interface Found {
  path: string;
  file: File;
}

interface Read {
  path: string;
  /** The bytes that may announce an encoding. */
  start: number[];
  text: string;
}

export function picked(input: HTMLInputElement): Pick[] | undefined {
  const files = [...(input.files ?? [])];
  // Picking the same file again has to count as a change.
  input.value = "";
  return files.length > 0 ? files : undefined;
}

/** Claims a drag that holds files, which the browser would open in place of the page. */
export function allowDrop(event: DragEvent): boolean {
  const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
  if (hasFiles) event.preventDefault();
  return hasFiles;
}

/** The browser empties a transfer when its event ends, so this cannot wait. */
export function dropped(event: DragEvent): Pick[] | undefined {
  if (!allowDrop(event)) return undefined;
  event.stopPropagation();
  const items = [...(event.dataTransfer?.items ?? [])];
  return items.flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
}

/** The files, and whether they came from a folder. Of a folder, the engine says which it needs. */
export async function read(
  picks: Pick[],
  fileLimit: number,
  byteLimit: number,
): Promise<[Read[], boolean]> {
  const unread = new Map<string, Found>();
  for await (const each of walk(picks)) {
    if (isSearched(each.path.replace(/\/[^/]*$/, ""))) unread.set(each.path, each);
  }
  const isInFolder = (path: string) => path.includes("/");
  const isFolder = [...unread.keys()].some(isInFolder);
  const all: Read[] = [];
  let bytes = 0;
  let next = [...unread.keys()].filter((path) => !isInFolder(path));
  do {
    const found = next.flatMap((path) => unread.get(path) ?? []);
    for (const path of next) unread.delete(path);
    bytes += found.reduce((sum, { file }) => sum + file.size, 0);
    if (all.length + found.length > fileLimit) {
      throw new Error(`That is more than ${fileLimit} files. Open a smaller folder.`);
    }
    if (bytes > byteLimit) throw new Error(`That is more than ${byteLimit >> 20} MiB of text.`);
    const texts = await Promise.all(found.map(readFile));
    // An archive or a program that an expression names is no text to edit.
    all.push(...texts.filter(({ path, text }) => !isInFolder(path) || !text.includes("\0")));
    const files = all.map(({ path, text }) => ({ name: path, text }));
    next = unread.size > 0 ? ((await call("needed", [...unread.keys()], files)) as string[]) : [];
  } while (next.length > 0);
  return [all, isFolder];
}

let lastDownload = "";

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  // A download lasts as long as its address, and nothing tells when it has ended.
  URL.revokeObjectURL(lastDownload);
  lastDownload = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: lastDownload, download: name }).click();
}

async function* walk(picks: Pick[]): AsyncGenerator<Found> {
  for (const pick of picks) {
    if (pick instanceof File) yield { path: pick.webkitRelativePath || pick.name, file: pick };
    else yield* expand(pick);
  }
}

async function* expand(entry: FileSystemEntry): AsyncGenerator<Found> {
  const path = entry.fullPath.replace(/^\/+/, "");
  if (entry.isFile) {
    const file = entry as FileSystemFileEntry;
    yield { path, file: await new Promise((done, fail) => file.file(done, fail)) };
  } else if (isSearched(path)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<Pick[]>((done, fail) => reader.readEntries(done, fail));
    for (let batch = await next(); batch.length > 0; batch = await next()) yield* walk(batch);
  }
}

async function readFile({ path, file }: Found): Promise<Read> {
  try {
    const start = [...new Uint8Array(await file.slice(0, 3).arrayBuffer())];
    return { path, start, text: await textOf(file) };
  } catch {
    throw new Error(`\`${path}\` could not be read.`);
  }
}

/** Unlike `file.text()`, this heeds the byte order mark of UTF-16. */
function textOf(file: File): Promise<string> {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result as string);
    reader.onerror = fail;
    reader.readAsText(file);
  });
}
