// Puts the page together.

import { h } from "../lib/dom.js";
import { setHost } from "../lib/host.js";
import { clashes } from "../panels/clashes.js";
import { drawer, statusBar } from "../panels/drawer.js";
import { connect } from "./connection.js";
import { sidebar } from "./sidebar.js";
import { stage } from "./stage.js";
import { topBar } from "./top-bar.js";

/** @param {import("../lib/host.js").Host} host */
export function showPage(host) {
  setHost(host);
  const work = h("div", { class: "work" }, stage(), drawer());
  document.body.prepend(
    topBar(),
    connect(),
    h("div", { class: "panes" }, sidebar(), work),
    clashes(),
    statusBar(),
  );
}
