/** Registers the service worker, and offers each new release that it has fetched. */

import type { App } from "./host.ts";

export async function workOffline(app: App, hasEngine: Promise<unknown>): Promise<void> {
  try {
    // The first copy fetches every file, which must not hold up the engine.
    if (!navigator.serviceWorker.controller) await hasEngine;
    offerUpdates(app, await navigator.serviceWorker.register("sw.js"));
  } catch (error) {
    // Plain HTTP and private windows allow no service worker. The page still works online.
    console.info(`vmsslint will not work offline: ${error}`);
  }
}

function offerUpdates(app: App, registration: ServiceWorkerRegistration): void {
  function accept(): void {
    const { waiting } = registration;
    waiting?.addEventListener("statechange", () => location.reload(), { once: true });
    waiting?.postMessage("activate");
    // Another tab may have taken the release already.
    if (!waiting) location.reload();
  }

  function offerOnceInstalled(): void {
    const worker = registration.installing;
    worker?.addEventListener("statechange", () => {
      // With no worker before it, this is the release that is already running.
      if (worker.state === "installed" && registration.active) app.offerUpdate(accept);
    });
  }

  if (registration.waiting && registration.active) app.offerUpdate(accept);
  offerOnceInstalled();
  registration.addEventListener("updatefound", offerOnceInstalled);
  // An installed app may stay open for weeks without the navigation that looks for a release.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}
