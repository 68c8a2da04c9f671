/** The one engine that all views on a page share. It starts with the first call. */

import type { Answer, Call, Engine, Method } from "./protocol.ts";

/** The build defines these as paths from this script, with content hashes in them. */
declare const WORKER_SCRIPT: string;
declare const INSTANCE_SCRIPT: string;

let engine: Engine | undefined;
let queue: Promise<unknown> = Promise.resolve();
let instancesInPage = 0;

/** Runs one of the npm package's functions, after the calls before it. */
export function call(method: Method, ...args: unknown[]): Promise<unknown> {
  const result = queue.then(() => run({ method, args }));
  queue = result.catch(() => undefined);
  return result;
}

async function run(request: Call): Promise<unknown> {
  engine ??= await startInWorker().catch(startInPage);
  const answer = await engine.answer(request);
  if ("result" in answer) return answer.result;
  if (answer.broken) {
    engine.stop();
    engine = undefined;
  }
  throw new Error(answer.error);
}

async function startInWorker(): Promise<Engine> {
  const url = new URL(WORKER_SCRIPT, import.meta.url);
  // A sandboxed frame has an origin of its own, whatever its address says.
  if (url.origin !== self.origin) throw new Error("A worker must come from the page's origin.");
  const worker = new Worker(url, { type: "module" });
  await nextMessage(worker);
  return {
    answer(request) {
      worker.postMessage(request);
      return nextMessage<Answer>(worker).catch((error) => ({ error: error.message, broken: true }));
    },
    stop: () => worker.terminate(),
  };
}

function nextMessage<T>(worker: Worker): Promise<T> {
  return new Promise((resolve, reject) => {
    worker.onmessage = (event: MessageEvent<T>) => resolve(event.data);
    worker.onerror = () => reject(new Error("The engine's worker stopped."));
  });
}

async function startInPage(): Promise<Engine> {
  // A module is evaluated once for each address, so a new fragment gives a new instance.
  const url = new URL(`${INSTANCE_SCRIPT}#${instancesInPage++}`, import.meta.url);
  try {
    const { answer }: typeof import("./instance.ts") = await import(url.href);
    return { answer, stop() {} };
  } catch (error) {
    throw new Error(`The engine could not be loaded: ${error}`);
  }
}
