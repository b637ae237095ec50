// Panning and zooming an SVG by its viewBox, which keeps it sharp.

const ZOOMS = { least: 0.5, most: 24 };
/** How many pixels a press may move and still be a click. */
const SLOP = 4;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class PanZoom {
  #host;
  /** @type {SVGSVGElement | null} */
  #picture = null;
  #whole = new DOMRect();
  #view = new DOMRect();

  /**
   * @param {HTMLElement} host
   * @param {(target: Element) => void} onClick
   */
  constructor(host, onClick) {
    this.#host = host;
    host.addEventListener("pointerdown", (event) => this.#press(event, onClick));
    host.addEventListener("keydown", (event) => this.#key(event));
    host.addEventListener("dblclick", (event) => this.zoom(2, event));
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      event.preventDefault();
      // A touchpad's pinch arrives as a wheel with Ctrl, in small steps.
      const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
      this.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 300), event);
    };
    host.addEventListener("wheel", wheel, { passive: false });
  }

  /**
   * @param {SVGSVGElement} picture
   * @param {boolean} staysPut Whether to keep the view, if the picture is the size of the last.
   */
  show(picture, staysPut) {
    const { width, height } = picture.viewBox.baseVal;
    const isAlike = width === this.#whole.width && height === this.#whole.height;
    this.#whole = new DOMRect(0, 0, width, height);
    this.#picture = picture;
    this.#host.replaceChildren(picture);
    this.#look(staysPut && isAlike ? this.#view : this.#whole);
  }

  fit() {
    this.#look(this.#whole);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [pointer] What stays in place; else the middle.
   */
  zoom(factor, pointer) {
    const { x, y, width, height } = this.#view;
    const toPicture = this.#picture?.getScreenCTM()?.inverse();
    if (!toPicture) return;
    const now = this.#whole.width / width;
    const shrink = now / Math.max(ZOOMS.least, Math.min(ZOOMS.most, now * factor));
    const at = pointer
      ? new DOMPoint(pointer.clientX, pointer.clientY).matrixTransform(toPicture)
      : { x: x + width / 2, y: y + height / 2 };
    const [left, top] = [at.x + (x - at.x) * shrink, at.y + (y - at.y) * shrink];
    this.#look(new DOMRect(left, top, width * shrink, height * shrink));
  }

  /** Brings a part of the picture to the middle, if it is out of sight. @param {Element} part */
  reveal(part) {
    const [box, frame] = [part.getBoundingClientRect(), this.#host.getBoundingClientRect()];
    const right = frame.x + frame.width / 2 - (box.x + box.width / 2);
    const down = frame.y + frame.height / 2 - (box.y + box.height / 2);
    const isOut = Math.abs(right) > frame.width / 2 || Math.abs(down) > frame.height / 2;
    if (isOut) this.#pan(right, down);
  }

  /**
   * Moves the picture by some pixels, though never wholly out of sight.
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    const { x, y, width, height } = this.#view;
    const scale = this.#picture?.getScreenCTM()?.a ?? 1;
    const left = Math.max(-width / 2, Math.min(this.#whole.width - width / 2, x - right / scale));
    const top = Math.max(-height / 2, Math.min(this.#whole.height - height / 2, y - down / scale));
    this.#look(new DOMRect(left, top, width, height));
  }

  /** @param {DOMRect} view */
  #look(view) {
    this.#view = view;
    this.#picture?.setAttribute("viewBox", [view.x, view.y, view.width, view.height].join(" "));
  }

  /**
   * @param {PointerEvent} press
   * @param {(target: Element) => void} onClick
   */
  #press(press, onClick) {
    if (press.button > 1 || !press.isPrimary) return;
    const drag = new AbortController();
    const { signal } = drag;
    let last = press;
    /** @param {PointerEvent} move */
    const follow = (move) => {
      const [right, down] = [move.clientX - last.clientX, move.clientY - last.clientY];
      if (last === press && Math.hypot(right, down) < SLOP) return;
      this.#pan(right, down);
      last = move;
    };
    const release = () => {
      if (last === press && press.target instanceof Element) onClick(press.target);
    };
    this.#host.setPointerCapture(press.pointerId);
    this.#host.addEventListener("pointermove", follow, { signal });
    this.#host.addEventListener("pointerup", release, { signal });
    this.#host.addEventListener("lostpointercapture", () => drag.abort(), { signal });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.#pan(arrow[0] * 60, arrow[1] * 60);
    else if (event.key === "+" || event.key === "=") this.zoom(1.4);
    else if (event.key === "-") this.zoom(1 / 1.4);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }
}
