/**
 * The layout in which the build packs WebAssembly, and the way back from it.
 *
 * Code is instructions with numbers between them. Taking the numbers out, into one stream for each
 * kind, leaves runs that repeat, and xz then makes the code an eighth smaller. Nothing relies on
 * the bytes being instructions: others take the same way, and only pack less well.
 *
 * A file is a header of 32-bit numbers, then the streams. The header has the module's length, the
 * start and the end of its code, and the start of each stream. Hashed names tie a file to the
 * scripts of its build, so the layout has no version.
 */

export const STREAMS = ["other", "instructions", "locals", "offsets", "addresses"] as const;
export type Streams<T> = Record<(typeof STREAMS)[number], T>;

export const LOCAL_GET = 0x20;
export const GLOBAL_SET = 0x24;
export const CONSTANT = 0x41;

/** Bytes that are no instruction of WebAssembly's. This one gives the next as it stands. */
export const ESCAPE = 0xf0;
/** Reads the local that holds the stack frame: the one last used before a `global.set`. */
export const FRAME = 0xf1;
/** A constant whose number is in `offsets`. */
export const OFFSET = 0xf2;
/** A constant whose number is in `addresses`. */
export const ADDRESS = 0xf3;

export const namesLocal = (code: number): boolean => code >= LOCAL_GET && code <= 0x22;
export const accessesMemory = (code: number): boolean => code >= 0x28 && code <= 0x3e;
/** Blocks, branches, calls, globals and constants, whose number stays beside them. */
export const hasNumber = (code: number): boolean => WITH_NUMBER.has(code);
const WITH_NUMBER = new Set([0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, 0x23, GLOBAL_SET, CONSTANT, 0x42]);

/** A place in some bytes. Past their end it reads zeros and writes nothing. */
export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
  ) {}

  get isAtEnd(): boolean {
    return this.at >= this.bytes.length;
  }

  read(): number {
    return this.bytes[this.at++] ?? 0;
  }

  write(byte: number): void {
    this.bytes[this.at++] = byte;
  }

  /** Copies a number of variable length, and gives its first byte. */
  copyNumber(to: Cursor): number {
    const first = this.read();
    to.write(first);
    for (let byte = first; byte >= 0x80; to.write(byte)) byte = this.read();
    return first;
  }
}

/** The module that `scripts/site/streams.ts` took apart. */
export function joined(file: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const header = new DataView(file);
  const number = (index: number) => header.getUint32(4 * index, true);
  const cursors = STREAMS.map((name, at) => [
    name,
    new Cursor(new Uint8Array(file), number(3 + at)),
  ]);
  const streams: Streams<Cursor> = Object.fromEntries(cursors);

  const wasm = new Uint8Array(number(0));
  const [start, end, other] = [number(1), number(2), streams.other.at];
  wasm.set(new Uint8Array(file, other, start));
  wasm.set(new Uint8Array(file, other + start, wasm.length - end), end);
  joinCode(streams, new Cursor(wasm.subarray(start, end)));
  return wasm;
}

function joinCode({ instructions, locals, offsets, addresses }: Streams<Cursor>, to: Cursor): void {
  let [local, frame] = [0, 0];
  while (!to.isAtEnd) {
    const code = instructions.read();
    if (code === ESCAPE) {
      to.write(instructions.read());
    } else if (code === FRAME) {
      to.write(LOCAL_GET);
      to.write(frame);
      local = frame;
    } else if (code === OFFSET || code === ADDRESS) {
      to.write(CONSTANT);
      (code === OFFSET ? offsets : addresses).copyNumber(to);
    } else {
      to.write(code);
      if (namesLocal(code)) local = locals.copyNumber(to);
      if (hasNumber(code) || accessesMemory(code)) instructions.copyNumber(to);
      if (accessesMemory(code)) offsets.copyNumber(to);
      if (code === GLOBAL_SET) frame = local;
    }
  }
}
