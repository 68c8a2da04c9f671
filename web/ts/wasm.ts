/** Fetches WebAssembly, which the build gzips because some static hosts would not. */
export async function fetchWasm(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  // A host may send a .gz file with `Content-Encoding`, and then the browser has inflated it. The
  // header cannot tell: another origin hides it, and a host may have compressed the file again.
  const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const { body } = new Response(bytes);
  const wasm = isGzipped ? body?.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
}
