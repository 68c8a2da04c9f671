import { XzReadableStream } from "xz-decompress";
import { joined } from "./packed.ts";

/**
 * Fetches a file that the build packed with xz, and unpacks it as it arrives. Many static hosts
 * offer only gzip, which makes the download a quarter larger.
 */
export async function fetchPacked(url: URL): Promise<Response> {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`${url} answered with status ${status}.`);
  return new Response(new XzReadableStream(body));
}

export async function fetchWasm(url: URL): Promise<Response> {
  const wasm = joined(await (await fetchPacked(url)).arrayBuffer());
  return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
}
