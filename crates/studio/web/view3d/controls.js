// Turns the pointer and the keyboard into camera moves.

import { isCovered, isTyping } from "../lib/keys.js";
import { add, cross, scale } from "./math.js";

/** @import { Camera } from "./camera.js" */

/** Radians for each pixel dragged, and for each second that an arrow key is held. */
const DRAG_TURN = 0.005;
const KEY_TURN = 1.5;
/** A press that wanders no more pixels than this is a click. */
export const CLICK_SLACK = 4;
/** By position on the keyboard, so that WASD is a cluster in every layout. */
const HELD_KEYS = /^(Key[WASDQE]|Arrow\w+|Equal|Minus|Numpad(Add|Subtract))$/;

/**
 * @typedef {object} Listener
 * @property {() => void} moved
 * @property {(pixel: number[]) => void} clicked
 * @property {(pixel: number[]) => void} doubleClicked
 * @property {(pixel: number[]) => number | undefined} depthAt How far off the surface under a pixel is.
 */

export class Controls {
  /** Whether turning happens on the spot rather than round the target. */
  flying = false;
  /** @type {Set<string>} */
  #held = new Set();
  #hurrying = false;
  /** @type {{start: number[], last: number[], pans: boolean, dragging: boolean} | null} */
  #press = null;
  /** @type {number[] | null} Where a run of clicks began, if on the canvas. */
  #firstClick = null;
  #lastWheel = -Infinity;
  #canvas;
  #camera;
  #listener;

  /** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Listener} listener @param {AbortSignal} signal */
  constructor(canvas, camera, listener, signal) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#listener = listener;
    canvas.addEventListener("pointerdown", (event) => this.#pressed(event));
    canvas.addEventListener("pointermove", (event) => this.#dragged(event));
    canvas.addEventListener("pointerup", (event) => this.#released(event));
    canvas.addEventListener("pointercancel", () => (this.#press = null));
    canvas.addEventListener("wheel", (event) => this.#wheeled(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // The first click may bring a handle or the inspector under the second.
    addEventListener("mousedown", (event) => this.#counted(event), { signal, capture: true });
    addEventListener("dblclick", (event) => this.#doubled(event), { signal, capture: true });
    // Ahead of the shortcuts, which in some layouts have these keys' letters.
    addEventListener("keydown", (event) => this.#keyed(event), { signal, capture: true });
    addEventListener("keyup", (event) => this.#keyed(event), { signal });
    addEventListener("blur", () => this.#held.clear(), { signal });
  }

  get isMoving() {
    return this.#held.size > 0;
  }

  /** @param {MouseEvent} event */
  pixelOf({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** Obeys the keys that are held. @param {number} seconds */
  advance(seconds) {
    const camera = this.#camera;
    /** @type {(more: string, less: string) => number} */
    const push = (more, less) =>
      (Number(this.#held.has(more)) - Number(this.#held.has(less))) * seconds;
    const { right, back } = camera.axes;
    const backwards = this.flying ? back : cross(right, camera.up);
    const level = add(scale(right, push("KeyD", "KeyA")), backwards, push("KeyS", "KeyW"));
    camera.move(
      scale(
        add(level, camera.up, push("KeyE", "KeyQ")),
        camera.distance * (this.#hurrying ? 2.8 : 0.7),
      ),
    );
    this.#turn(KEY_TURN * push("ArrowLeft", "ArrowRight"), KEY_TURN * push("ArrowDown", "ArrowUp"));
    this.#zoom(2 * (push("Minus", "Equal") + push("NumpadSubtract", "NumpadAdd")), camera.target);
  }

  /** @param {number} yaw @param {number} pitch */
  #turn(yaw, pitch) {
    if (this.flying) this.#camera.look(yaw, pitch);
    else this.#camera.orbit(yaw, pitch);
  }

  /**
   * Speed goes by the distance to the target, so in flight this sets the speed.
   * @param {number} amount @param {number[]} towards
   */
  #zoom(amount, towards) {
    if (this.flying) this.#camera.focusAt(this.#camera.distance * Math.exp(-amount));
    else this.#camera.zoom(Math.exp(amount), towards);
  }

  /** @param {number[]} pixel */
  #focusOn(pixel) {
    const depth = this.flying ? undefined : this.#listener.depthAt(pixel);
    if (depth) this.#camera.focusAt(depth);
  }

  /** @param {MouseEvent} event */
  #counted(event) {
    if (event.detail <= 1) {
      this.#firstClick = event.target === this.#canvas ? this.pixelOf(event) : null;
    } else if (this.#firstClick) {
      // It is to take no focus and select no text.
      event.preventDefault();
    } else if (this.#press) {
      // The first click was on a menu that has closed since, so this one selects nothing.
      this.#press.dragging = true;
    }
  }

  /** @param {MouseEvent} event */
  #doubled(event) {
    const [first, [x, y]] = [this.#firstClick, this.pixelOf(event)];
    // A second press that went on to drag a handle is no double-click.
    if (first && Math.hypot(x - first[0], y - first[1]) <= 2 * CLICK_SLACK)
      this.#listener.doubleClicked(first);
  }

  /** @param {PointerEvent} event */
  #pressed(event) {
    const start = this.pixelOf(event);
    // In flight, Shift hurries.
    const pans = event.button !== 0 || (event.shiftKey && !this.flying);
    this.#press = { start, last: start, pans, dragging: false };
    this.#canvas.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #dragged(event) {
    const [press, camera] = [this.#press, this.#camera];
    if (!press) return;
    const pixel = this.pixelOf(event);
    const [x, y] = [pixel[0] - press.last[0], pixel[1] - press.last[1]];
    if (!press.dragging) {
      if (Math.hypot(x, y) <= CLICK_SLACK) return;
      press.dragging = true;
      // A pan holds on to what is under the pointer; an orbit goes round what is in the middle.
      this.#focusOn(press.pans ? press.start : [camera.width / 2, camera.height / 2]);
    }
    press.last = pixel;
    const { right, top } = camera.axes;
    if (press.pans)
      camera.move(scale(add(scale(right, -x), top, y), camera.pixelAt(camera.distance)));
    else this.#turn(-x * DRAG_TURN, y * DRAG_TURN);
    this.#listener.moved();
  }

  /** @param {PointerEvent} event */
  #released(event) {
    if (this.#press && !this.#press.dragging && event.button === 0)
      this.#listener.clicked(this.#press.start);
    this.#press = null;
  }

  /** @param {WheelEvent} event */
  #wheeled(event) {
    event.preventDefault();
    const pixel = this.pixelOf(event);
    if (event.timeStamp - this.#lastWheel > 250) this.#focusOn(pixel);
    this.#lastWheel = event.timeStamp;
    const { from, along } = this.#camera.rayThrough(pixel);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    this.#zoom(pixels / 600, add(from, along, this.#camera.distance));
    this.#listener.moved();
  }

  /** The letters move the camera wherever the focus is; other controls need the other keys. @param {KeyboardEvent} event */
  #isMeant(event) {
    if (!HELD_KEYS.test(event.code) || event.ctrlKey || event.metaKey || event.altKey) return false;
    // A key that was already down when the focus came here was meant for something else.
    if (event.repeat && !this.#held.has(event.code)) return false;
    if (event.target === this.#canvas) return true;
    return event.code.startsWith("Key") && !isTyping(event) && !isCovered();
  }

  /** @param {KeyboardEvent} event */
  #keyed(event) {
    this.#hurrying = event.shiftKey;
    if (event.type === "keyup") {
      this.#held.delete(event.code);
    } else if (this.#isMeant(event)) {
      event.preventDefault();
      this.#held.add(event.code);
      // A tap may be over before the next frame.
      if (!event.repeat) this.advance(1 / 60);
      this.#listener.moved();
    }
  }
}
