// The handles of a selection. They are SVG over the canvas, so they stay sharp, take the focus and
// have names that can be read out.

import { fill, svg } from "../lib/dom.js";
import { AXES, add, invert, nearestAlong, place, placeRay, scale, subtract } from "./math.js";

/** @import { Camera } from "./camera.js" */
/** @import { Matrix, Vec } from "./math.js" */
/** @import { Grip, Movable } from "./movable.js" */

/**
 * @typedef {object} Listener
 * @property {(event: MouseEvent) => number[]} pixelOf
 * @property {(values: number[]) => void} preview
 * @property {(values: number[]) => Promise<void>} commit
 */

const ARROW_PIXELS = 72;
/** Which of a grip's axes each key moves along, and which way. */
const NUDGES = new Map([
  ["ArrowRight", [0, 1]],
  ["ArrowLeft", [0, -1]],
  ["ArrowUp", [1, 1]],
  ["ArrowDown", [1, -1]],
]);

export class Handles {
  /** @type {{grip: Grip, from: Vec} | null} */
  #drag = null;
  #isSaving = false;
  #values;
  #movable;
  #space;
  #camera;
  #listener;
  #shapes;
  #readout = svg("text", { class: "readout" });

  /** @param {Movable} movable @param {Matrix} space @param {Camera} camera @param {Listener} listener */
  constructor(movable, space, camera, listener) {
    this.#values = movable.values;
    this.#movable = movable;
    this.#space = space;
    this.#camera = camera;
    this.#listener = listener;
    this.#shapes = new Map(movable.grips.map((grip) => [grip, this.#shapeOf(grip)]));
    this.element = svg("g", {}, [...this.#shapes.values()], this.#readout);
  }

  /** @param {Grip} grip */
  #shapeOf(grip) {
    const tone = grip.axes.length === 1 ? "xyz"[grip.axes[0]] : "level";
    const attributes = {
      class: `grip ${tone}`,
      role: "button",
      tabindex: 0,
      "data-grip": grip.name,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#grab(grip, event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#pull(event),
      onpointerup: () => this.#finish(),
      onpointercancel: () => this.#cancel(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#keyed(grip, event),
      onkeyup: ({ key = "" }) => NUDGES.has(key) && this.#finish(),
    };
    const shaft = grip.look === "arrow" && [svg("line", { class: "reach" }), svg("line")];
    const head =
      grip.look === "arrow" ? svg("path", { d: "M8 0-8 6.5V-6.5z" }) : svg("circle", { r: 7.5 });
    return svg("g", attributes, svg("title", {}, grip.label), shaft, head);
  }

  /** Puts the handles where the camera now sees them. */
  layOut() {
    const project = this.#camera.projector();
    for (const [grip, shape] of this.#shapes) {
      const anchor = this.#movable.anchor(this.#values, grip);
      const seen = project(place(this.#space, anchor));
      shape.classList.toggle("away", !seen);
      if (!seen) continue;
      let pose = `translate(${seen[0]} ${seen[1]})`;
      if (grip.look === "arrow") {
        const tip = add(anchor, AXES[grip.axes[0]], ARROW_PIXELS * this.#camera.pixelAt(seen[2]));
        const [x, y] = subtract(project(place(this.#space, tip)) ?? seen, seen);
        const long = Math.hypot(x, y);
        pose += ` translate(${x} ${y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
        for (const line of shape.querySelectorAll("line"))
          line.setAttribute("x1", String(Math.min(0, 8 - long)));
        // One that points at the eye would leap at the least movement.
        shape.classList.toggle("end-on", long < 16);
      }
      shape.setAttribute("transform", pose);
      if (grip === this.#drag?.grip)
        this.#readout.setAttribute("transform", `translate(${seen[0] + 14} ${seen[1] - 14})`);
    }
  }

  /**
   * Where the pointer is on a grip's line or plane, in the record's space.
   * @param {Grip} grip @param {MouseEvent} event
   */
  #reach(grip, event) {
    const ray = placeRay(
      invert(this.#space),
      this.#camera.rayThrough(this.#listener.pixelOf(event)),
    );
    const anchor = this.#movable.anchor(this.#movable.values, grip);
    const along = AXES[grip.axes[0]];
    const normal = 3 - grip.axes[0] - grip.axes[1];
    const depth =
      grip.axes.length === 1
        ? nearestAlong(ray, { from: anchor, along })
        : (anchor[normal] - ray.from[normal]) / ray.along[normal];
    // Past the horizon there is no such place.
    return depth > 0 && depth < 50 * this.#camera.levelSize
      ? add(ray.from, scale(ray.along, depth))
      : null;
  }

  /** @param {Grip} grip @param {PointerEvent} event */
  #grab(grip, event) {
    const from = this.#reach(grip, event);
    if (event.button !== 0 || this.#isSaving || !from) return;
    this.#drag = { grip, from };
    this.#shapes.get(grip)?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    const to = this.#drag && this.#reach(this.#drag.grip, event);
    if (!this.#drag || !to) return;
    const { grip, from } = this.#drag;
    // Numbers get no more digits than the hand can mean.
    const step = this.#finestStep(grip) * (event.ctrlKey || event.metaKey ? 10 : 1);
    const values = [...this.#movable.values];
    grip.axes.forEach((axis, index) => {
      const slot = grip.slots[index];
      values[slot] = tidy(Math.round((values[slot] + to[axis] - from[axis]) / step) * step);
    });
    this.#show(grip, values);
  }

  /** The power of ten nearest to a pixel's length at a grip. @param {Grip} grip */
  #finestStep(grip) {
    const anchor = place(this.#space, this.#movable.anchor(this.#movable.values, grip));
    const depth = this.#camera.projector()(anchor)?.[2] ?? this.#camera.distance;
    return 10 ** Math.floor(Math.log10(2 * this.#camera.pixelAt(depth)));
  }

  /** @param {Grip} grip @param {KeyboardEvent} event */
  #keyed(grip, event) {
    const nudge = NUDGES.get(event.key);
    if (event.key === "Escape" && this.#values !== this.#movable.values) this.#cancel();
    else if (!nudge) return;
    event.preventDefault();
    if (!nudge || this.#isSaving) return;
    const slot = grip.slots[nudge[0] % grip.slots.length];
    this.#show(
      grip,
      this.#values.with(slot, tidy(this.#values[slot] + nudge[1] * (event.shiftKey ? 10 : 1))),
    );
  }

  /** @param {Grip} grip @param {number[]} wanted */
  #show(grip, wanted) {
    this.#values = this.#movable.allow(wanted, grip);
    const name = (/** @type {number} */ index) =>
      grip.look === "disc" ? "xyz"[grip.axes[index]] : grip.name;
    const numbers = grip.slots.map((slot, index) => `${name(index)} ${this.#values[slot]}`);
    fill(this.#readout, this.#drag && numbers.join(", "));
    this.#listener.preview(this.#values);
  }

  #cancel() {
    if (this.#isSaving) return;
    this.#drag = null;
    this.#values = this.#movable.values;
    fill(this.#readout);
    this.#listener.preview(this.#values);
  }

  /** After an edit the scene is sent again and these handles are replaced, so they stay locked. */
  async #finish() {
    if (this.#isSaving) return;
    if (this.#values.every((value, slot) => value === this.#movable.values[slot]))
      return this.#cancel();
    this.#drag = null;
    this.#isSaving = true;
    fill(this.#readout);
    try {
      await this.#listener.commit(this.#values);
    } catch {
      // The listener has said why.
      this.#isSaving = false;
      this.#cancel();
    }
  }
}

/** Drops the noise that binary fractions leave. @param {number} value */
const tidy = (value) => Number(value.toPrecision(9));
