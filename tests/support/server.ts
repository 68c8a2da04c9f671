import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** No test uses the root, so each of them also shows that the site works under a sub-path. */
const SUB_PATH = "/tools/vmsslint/";

/** A static host on a loopback origin of its own. Tests may change its members as it runs. */
export class Server {
  /** What is served under the sub-path. */
  folder = "dist";
  /** Sent with every response. */
  headers: Record<string, string> = {};
  /** Bodies by path, which come before the folder. */
  pages: Record<string, string> = {};
  /** Paths that are answered with status 503. */
  failing?: RegExp;
  /** Whether `.gz` files are sent with `Content-Encoding: gzip`, so that the browser inflates them. */
  labelsGzip = false;
  /** The path of each request so far. */
  requests: string[] = [];
  origin = "";

  #http = createServer((request, response) => {
    const path = new URL(request.url ?? "", this.origin).pathname;
    this.requests.push(path);
    for (const [name, value] of Object.entries(this.headers)) response.setHeader(name, value);
    if (this.failing?.test(path)) return response.writeHead(503).end();
    if (path in this.pages) {
      const type = { js: "javascript", css: "css" }[path.split(".").at(-1) ?? ""] ?? "html";
      response.setHeader("Content-Type", `text/${type}; charset=utf-8`);
      return response.end(this.pages[path]);
    }
    if (!path.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = path.slice(SUB_PATH.length - 1);
    if (!this.labelsGzip) response.setHeader("Content-Encoding", "identity");
    sirv(this.folder, { dev: true, etag: true })(request, response);
  });

  /** The address of the folder. */
  get url(): string {
    return this.origin + SUB_PATH;
  }

  async start(): Promise<this> {
    await once(this.#http.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.#http.close();
    this.#http.closeAllConnections();
  }
}
