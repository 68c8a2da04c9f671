/** Starts `index.html`: the whole page, or with `?embed` the view for an iframe. */

import { serveParent } from "./frame.ts";
import { workOffline } from "./offline.ts";
import { readSettings } from "./settings.ts";
import { View } from "./view.ts";

const query = new URLSearchParams(location.search);
const element = document.getElementById("app");
if (!element) throw new Error("index.html has no element for the app.");

if (query.has("embed")) {
  document.documentElement.classList.add("embed");
  const view = new View(element, "embed");
  view.settings = readSettings((name) => query.get(name));
  view.link = location.hash;
  // The parent may write as soon as the frame has loaded, so listening cannot wait for the app.
  serveParent(view, element);
  void view.open();
} else {
  const view = new View(element, "page");
  const hasEngine = new Promise((resolve) => {
    view.onReport = resolve;
  });
  void view.open().then((app) => app && workOffline(app, hasEngine));
}
