// The handles of a selection. They are SVG over the canvas, so they stay sharp, take the focus and
// have names that can be read out.

import { fill, leave, svg } from "../lib/dom.js";
import { CLICK_SLACK } from "./controls.js";
import { AXES, add, invert, nearestAlong, place, placeRay, scale, subtract, tidy } from "./math.js";

/** @import { Matrix, Vec } from "./math.js" */
/** @import { Grip } from "./movable.js" */
/** @import { Mover } from "./mover.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Track The line or plane of a grip, as it was when the grip was taken hold of.
 * @property {Grip} grip
 * @property {Matrix} space The record's.
 * @property {Vec} anchor
 */
/** @typedef {Track & {from: Vec, start: number[], pressed: number[] | null}} Drag `pressed` is its pixel, until it has moved. */

const ARROW_PIXELS = 72;
/** Which of a grip's axes each key moves along, and which way. */
const NUDGES = new Map([
  ["ArrowRight", [0, 1]],
  ["ArrowLeft", [0, -1]],
  ["ArrowUp", [1, 1]],
  ["ArrowDown", [1, -1]],
]);

export class Handles {
  /** @type {Drag | null} */
  #drag = null;
  #mover;
  #view;
  #shapes;
  #readout = svg("text", { class: "readout" });

  /** @param {Mover} mover @param {Grip[]} grips @param {View} view */
  constructor(mover, grips, view) {
    this.#mover = mover;
    this.#view = view;
    this.#shapes = new Map(grips.map((grip) => [grip, this.#shapeOf(grip)]));
    this.element = svg("g", {}, [...this.#shapes.values()], this.#readout);
  }

  /** @param {Grip} grip */
  #shapeOf(grip) {
    const tone = grip.axes.length === 1 ? "xyz"[grip.axes[0]] : "level";
    const endNudge = () => this.#drag || this.#mover.finish();
    const attributes = {
      class: `grip ${tone}`,
      role: "button",
      tabindex: 0,
      "data-grip": grip.name,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#grab(grip, event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#pull(event),
      onpointerup: () => this.#drop(),
      onpointercancel: () => this.#cancel(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#keyed(grip, event),
      // A held arrow is one edit.
      onkeyup: ({ key = "" }) => NUDGES.has(key) && endNudge(),
      onblur: endNudge,
    };
    const shaft = grip.look === "arrow" && [svg("line", { class: "reach" }), svg("line")];
    const head =
      grip.look === "arrow" ? svg("path", { d: "M8 0-8 6.5V-6.5z" }) : svg("circle", { r: 7.5 });
    return svg("g", attributes, svg("title", {}, grip.label), shaft, head);
  }

  /** Puts the handles where the camera now sees them. */
  layOut() {
    const { camera } = this.#view;
    const project = camera.projector();
    for (const [grip, shape] of this.#shapes) {
      const track = this.#trackOf(grip);
      const seen = track && project(place(track.space, track.anchor));
      shape.classList.toggle("away", !seen);
      if (!seen) continue;
      let pose = `translate(${seen[0]} ${seen[1]})`;
      if (grip.look === "arrow") {
        const tip = add(track.anchor, AXES[grip.axes[0]], ARROW_PIXELS * camera.pixelAt(seen[2]));
        const [x, y] = subtract(project(place(track.space, tip)) ?? seen, seen);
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

  /** @param {Grip} grip @returns {Track | null} */
  #trackOf(grip) {
    const { held, values } = this.#mover;
    return (
      held && { grip, space: held.selection.actor.space, anchor: held.movable.anchor(values, grip) }
    );
  }

  /** Where a pixel is on a track, in the record's space. @param {Track} track @param {number[]} pixel */
  #reach({ grip, space, anchor }, pixel) {
    const { camera } = this.#view;
    const ray = placeRay(invert(space), camera.rayThrough(pixel));
    const along = AXES[grip.axes[0]];
    const normal = 3 - grip.axes[0] - grip.axes[1];
    const depth =
      grip.axes.length === 1
        ? nearestAlong(ray, { from: anchor, along })
        : (anchor[normal] - ray.from[normal]) / ray.along[normal];
    // Past the horizon there is no such place.
    return depth > 0 && depth < 50 * camera.levelSize
      ? add(ray.from, scale(ray.along, depth))
      : null;
  }

  /** @param {Grip} grip @param {PointerEvent} event */
  #grab(grip, event) {
    const [track, pressed] = [this.#trackOf(grip), this.#view.controls.pixelOf(event)];
    const from = track && this.#reach(track, pressed);
    if (event.button !== 0 || !from) return;
    // What was typed or nudged comes first, though the focus has not moved yet.
    leave(document.body);
    this.#mover.finish();
    this.#drag = { ...track, from, pressed, start: this.#mover.begin() };
    this.#shapes.get(grip)?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    const drag = this.#drag;
    if (!drag) return;
    const { grip, from, start, pressed } = drag;
    const pixel = this.#view.controls.pixelOf(event);
    if (pressed) {
      if (Math.hypot(pixel[0] - pressed[0], pixel[1] - pressed[1]) <= CLICK_SLACK) return;
      drag.pressed = null;
      this.#shapes.get(grip)?.focus();
    }
    const to = this.#reach(drag, pixel);
    if (!to) return;
    // Numbers get no more digits than the hand can mean.
    const step = this.#finestStep(drag) * (event.ctrlKey || event.metaKey ? 10 : 1);
    const wanted = [...start];
    grip.axes.forEach((axis, index) => {
      const [slot, way] = [grip.slots[index], to[axis] - from[axis]];
      if (Math.abs(way) >= step / 2)
        wanted[slot] = tidy(Math.round((start[slot] + way) / step) * step);
    });
    this.#mover.move(grip, wanted);
    const name = (/** @type {number} */ index) =>
      grip.look === "disc" ? "xyz"[grip.axes[index]] : grip.name;
    const numbers = grip.slots.map((slot, index) => `${name(index)} ${this.#mover.values[slot]}`);
    fill(this.#readout, numbers.join(", "));
  }

  /** The power of ten nearest to a pixel's length at a grip. @param {Track} track */
  #finestStep({ space, anchor }) {
    const { camera } = this.#view;
    const depth = camera.projector()(place(space, anchor))?.[2] ?? camera.distance;
    return 10 ** Math.floor(Math.log10(2 * camera.pixelAt(depth)));
  }

  /** @param {Grip} grip @param {KeyboardEvent} event */
  #keyed(grip, event) {
    if (event.key === "Escape" && this.#cancel()) event.preventDefault();
    const nudge = NUDGES.get(event.key);
    if (!nudge) return;
    event.preventDefault();
    if (this.#drag) return;
    const [values, slot] = [this.#mover.begin(grip), grip.slots[nudge[0] % grip.slots.length]];
    const wanted = tidy(values[slot] + nudge[1] * (event.shiftKey ? 10 : 1));
    this.#mover.move(grip, values.with(slot, wanted));
  }

  #cancel() {
    this.#drag = null;
    fill(this.#readout);
    return this.#mover.cancel();
  }

  #drop() {
    this.#drag = null;
    fill(this.#readout);
    this.#mover.finish();
  }
}
