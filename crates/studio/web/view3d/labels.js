// The names of dummies and lights, written beside those that have room for one.

import { svg } from "../lib/dom.js";

/** @import { View } from "./view.js" */

/** @typedef {{left: number, right: number, y: number}} Strip One line high, in pixels. */

const [LETTER, LINE, PIN_RADIUS] = [6.4, 13, 8];
const MOST_LABELS = 40;
/** Only this many of the nearest are tried, which keeps a frame short on a large course. */
const MOST_TRIED = 200;

export class Labels {
  element = svg("svg", { class: "labels", "aria-hidden": true });
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
  }

  layOut() {
    const labels = this.#place();
    const texts = [...this.element.children];
    for (const spare of texts.slice(labels.length)) spare.remove();
    labels.forEach(({ name, left, y }, index) => {
      const text = texts[index] ?? this.element.appendChild(svg("text"));
      const pose = `translate(${Math.round(left)} ${Math.round(y)})`;
      if (text.textContent !== name) text.textContent = name;
      if (text.getAttribute("transform") !== pose) text.setAttribute("transform", pose);
    });
  }

  /** Nearest first, each goes where it hides no other pin or name. The selection always has one. */
  #place() {
    const { camera, selection, pins, openWidth } = this.#view;
    const project = camera.projector();
    const inSight = pins.flatMap(({ actor, at }) => {
      const [x, y, depth] = project(at) ?? [-1, -1];
      if (x < 0 || y < 0 || x > openWidth || y > camera.height) return [];
      const [left, right] = [x - PIN_RADIUS, x + PIN_RADIUS];
      return [{ actor, left, right, y, depth: actor === selection?.actor ? 0 : depth }];
    });
    inSight.sort((a, b) => a.depth - b.depth);
    /** @type {(Strip & {name: string})[]} */
    const labels = [];
    for (const pin of inSight.slice(0, MOST_TRIED)) {
      const { name } = pin.actor.node;
      const width = LETTER * name.length;
      const sides = [pin.right + 2, pin.left - 2 - width].map((left) => ({
        name,
        left,
        right: left + width,
        y: pin.y,
      }));
      const isFree = (/** @type {Strip} */ side) =>
        side.left >= 0 &&
        side.right <= openWidth &&
        [inSight, labels].every((strips) => strips.every((other) => !overlap(side, other)));
      const label = sides.find(isFree) ?? (pin.depth === 0 && sides[0]);
      if (label && labels.push(label) === MOST_LABELS) break;
    }
    return labels;
  }
}

/** @type {(a: Strip, b: Strip) => boolean} */
const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < LINE;
