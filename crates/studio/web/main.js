// Puts the page together.

import { h } from "./lib/dom.js";
import { clashes } from "./panels/clashes.js";
import { drawer, statusBar } from "./panels/drawer.js";
import { connect } from "./shell/connection.js";
import { sidebar } from "./shell/sidebar.js";
import { stage } from "./shell/stage.js";
import { topBar } from "./shell/top-bar.js";

const work = h("div", { class: "work" }, stage(), drawer());
document.body.prepend(
  topBar(),
  connect(),
  h("div", { class: "panes" }, sidebar(), work),
  clashes(),
  statusBar(),
);
