// The tool that links and unlinks the selected waypoint: a bar, and a button on each other waypoint.

import { Cell, effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { shortcut } from "../lib/keys.js";
import { addressOf, attempt } from "../lib/part.js";
import { patch } from "../lib/patch.js";
import { chooser } from "../lib/widgets.js";
import { isWaypoint, relinking, relinksOf } from "./links.js";
import { distance } from "./math.js";
import { showLayer } from "./settings.js";

/** @import { Editor } from "./editor.js" */
/** @import { Relink } from "./links.js" */
/** @import { Vec } from "./math.js" */
/** @import { View } from "./view.js" */

const WAYS = { both: "Both ways", one: "One way" };
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Linking {
  targets = h("div", { class: "link-targets", role: "group", "aria-label": "Other waypoints" });
  bar = h("div", { class: "tools card", role: "toolbar", "aria-label": "Links", hidden: true });
  #isOn = new Cell(false);
  #ways = new Cell(/** @type {string | null} */ ("both"));
  /** @type {Vec[]} Where each of the buttons belongs. */
  #places = [];
  #takesFocus = false;
  #view;
  #editor;

  /** @param {View} view @param {Editor} editor @param {AbortSignal} signal */
  constructor(view, editor, signal) {
    this.#view = view;
    this.#editor = editor;
    const title = "Link this waypoint to others, or unlink it (L)";
    const button = h("button", { class: "quiet", title, onclick: () => this.toggle() }, "Link");
    const ways = chooser(WAYS, this.#ways, (value) => (this.#ways.value = value), { signal });
    this.bar.append(button, ways);
    this.targets.addEventListener("keydown", (event) => this.#keyed(event));

    let record = "";
    editor.chosen.onChange((chosen) => {
      const next = JSON.stringify([chosen?.file, chosen?.address]);
      if (next !== record || !this.#waypoint) this.#isOn.value = false;
      record = next;
      this.bar.hidden = !this.#waypoint;
    }, signal);
    this.#isOn.watch((isOn) => {
      if (!isOn && this.targets.contains(document.activeElement)) view.canvas.focus();
      button.ariaPressed = String(isOn);
      ways.hidden = this.targets.hidden = !isOn;
    });
    /** @param {AbortSignal} run */
    const offerEscape = (run) => {
      const entry = { group: "3D view", keys: "Escape", label: "Stop linking" };
      if (this.#isOn.value) shortcut({ ...entry, run: () => this.toggle() }, run);
    };
    effect([this.#isOn], offerEscape, signal);
    effect([editor.chosen, this.#isOn, this.#ways], (run) => this.#draw(run), signal);
  }

  get #waypoint() {
    const actor = this.#editor.chosen.value?.selection?.actor;
    return actor && isWaypoint(actor) ? actor : null;
  }

  toggle() {
    const [waypoint, stage] = [this.#waypoint, this.#view.stage.value];
    if (!waypoint || !stage) return;
    this.#takesFocus = this.#isOn.value = !this.#isOn.value;
    if (this.#isOn.value) showLayer(stage.scene.layers[waypoint.node.layer], true);
  }

  /** Puts the buttons where the camera now sees their waypoints. */
  layOut() {
    const project = this.#view.camera.projector();
    this.#buttons.forEach((button, index) => {
      const [x, y] = project(this.#places[index]) ?? [-100, -100];
      button.style.translate = `${x}px ${y}px`;
    });
  }

  get #buttons() {
    return [...this.targets.querySelectorAll("button")];
  }

  /** @param {AbortSignal} signal */
  async #draw(signal) {
    const waypoint = this.#isOn.value && this.#waypoint;
    const away = (/** @type {Relink} */ { target }) =>
      waypoint ? distance(target.position, waypoint.position) : 0;
    const relinks = waypoint ? relinksOf(waypoint, this.#ways.value === "both") : [];
    relinks.sort((a, b) => away(a) - away(b));
    await patch(
      this.targets,
      relinks.map((relink) => this.#buttonFor(relink)),
    );
    this.#places = relinks.map(({ target }) => target.position);
    this.layOut();
    if (signal.aborted || !this.#takesFocus) return;
    this.#takesFocus = false;
    this.#buttons[0]?.focus();
  }

  /** @param {Relink} relink */
  #buttonFor(relink) {
    const { target, number, links, bothWays } = relink;
    const { file = "", address = "", selection } = this.#editor.chosen.value ?? {};
    const other = addressOf(selection?.stage.scene.identities[file], target.origin?.field ?? "");
    const [link, unlink] = bothWays
      ? ["Link with", "Unlink from"]
      : ["Link one way to", "Remove the link to"];
    const label = `${links ? link : unlink} waypoint ${number}`;
    const attributes = {
      class: links ? "link-target" : "link-target is-linked",
      title: label,
      "aria-label": label,
      "data-key": other,
      "data-once": true,
      onclick: () => attempt(file, () => relinking(file, [address, other], relink)),
      onkeyup: () => this.#view.keepInView(target.position),
    };
    return h("button", attributes, number);
  }

  /** The arrows go through the buttons, nearest first. @param {KeyboardEvent} event */
  #keyed(event) {
    const [buttons, step] = [this.#buttons, STEPS[event.key]];
    if (!step) return;
    event.preventDefault();
    const at = buttons.findIndex((button) => button === event.target);
    buttons.at((at + step) % buttons.length)?.focus();
  }
}
