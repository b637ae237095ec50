// Starts the page as a web site.

import { fill, h } from "../lib/dom.js";
import { messageOf } from "../lib/requests.js";
import { notice } from "../lib/widgets.js";
import { showPage } from "../shell/page.js";
import { compiled } from "./engine.js";
import { watchFolders } from "./games.js";
import { site } from "./host.js";
import { adoptCaveGenLink, followLinks } from "./links.js";
import { acceptDrops } from "./opening.js";

/** @param {unknown} error */
function showFailure(error) {
  const text = `The studio could not start. Reload the page, in a browser from 2024 or later.\n${messageOf(error)}`;
  const stage = document.querySelector(".stage");
  if (stage) fill(stage, h("div", { class: "padded" }, notice("error", text)));
}

adoptCaveGenLink();
showPage(site);
followLinks(showFailure);
acceptDrops();
watchFolders();

// It waits for the engine, so that the engine is downloaded once. A page that is not served over
// HTTPS has no service worker, and loses only working offline.
compiled.then(() => navigator.serviceWorker?.register("service-worker.js")).catch(() => {});
