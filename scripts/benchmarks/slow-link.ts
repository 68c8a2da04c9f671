import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Data moves in pieces of this size, so that connections take turns. */
const PIECE_BYTES = 16_384;

/**
 * A loopback proxy with the speed of a real network. Chromium's own throttling is set for one
 * target at a time, so the page and its workers would not share one link.
 */
export class SlowLink {
  readonly #bytesPerMs: number;
  readonly #roundTripMs: number;
  #busyUntil = 0;
  #proxy: Server | undefined;

  constructor(megabits: number, roundTripMs: number) {
    this.#bytesPerMs = megabits * 125;
    this.#roundTripMs = roundTripMs;
  }

  /** Gives the address at which a loopback address is reached through the link. */
  async start(address: string): Promise<string> {
    const url = new URL(address);
    const [port, host] = [Number(url.port), url.hostname];
    this.#proxy = createServer({ noDelay: true }, async (browser) => {
      const server = connect({ port, host, noDelay: true });
      // Either end may hang up at any time, which ends the copying below.
      for (const socket of [browser, server]) socket.on("error", () => {});
      // Opening a connection takes a round trip.
      await sleep(this.#roundTripMs);
      await Promise.allSettled([this.#carry(browser, server), this.#carry(server, browser)]);
    });
    await once(this.#proxy.listen(0, host), "listening");
    url.port = String((this.#proxy.address() as AddressInfo).port);
    return url.href;
  }

  stop(): void {
    this.#proxy?.close();
  }

  async #carry(from: Socket, to: Socket): Promise<void> {
    const later = (action: () => void) => setTimeout(action, this.#roundTripMs / 2);
    try {
      for await (const chunk of from as AsyncIterable<Buffer>) {
        for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
          const piece = chunk.subarray(at, at + PIECE_BYTES);
          const start = Math.max(this.#busyUntil, performance.now());
          this.#busyUntil = start + piece.length / this.#bytesPerMs;
          await sleep(this.#busyUntil - performance.now());
          later(() => to.write(piece));
        }
      }
    } finally {
      later(() => to.end());
    }
  }
}
