/**
 * Fetches WebAssembly, which the build gzips because some static hosts would not. The response is
 * a stream, so the browser inflates and compiles it while it arrives.
 */
export async function fetchWasm(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok || !response.body) {
    throw new Error(`${url} answered with status ${response.status}.`);
  }
  // A host may send a .gz file with `Content-Encoding`, and then the browser has inflated it. The
  // header cannot tell: another origin hides it, and a host may have compressed the file again.
  const [start, body] = response.body.tee();
  const isGzipped = (await firstByte(start)) === 0x1f;
  const wasm = isGzipped ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
}

async function firstByte(stream: ReadableStream<Uint8Array>): Promise<number | undefined> {
  const reader = stream.getReader();
  const { value } = await reader.read();
  // This settles only with the stream's twin, whose reader hears of any failure.
  reader.cancel().catch(() => undefined);
  return value?.[0];
}
