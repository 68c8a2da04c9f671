/** The text form of links and drafts: zlib in URL-safe base64. */

export function toBase64(bytes: Uint8Array): string {
  // A call takes only so many arguments.
  const step = 8192;
  let binary = "";
  for (let at = 0; at < bytes.length; at += step) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + step));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives `null` as soon as there are more bytes than `limit`, and rejects what is damaged. */
export async function inflate(base64: string, limit: number): Promise<Uint8Array | null> {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const reader = slices(packed).pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > limit) return null;
    chunks.push(next.value);
  }
  const bytes = new Uint8Array(size);
  chunks.reduce((at, chunk) => {
    bytes.set(chunk, at);
    return at + chunk.length;
  }, 0);
  return bytes;
}

/** A browser unpacks all of a slice at once, which can make it a thousand times as large. */
function slices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(controller) {
      if (at >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(at, at + 4096));
      at += 4096;
    },
  });
}
