// The canvas: it shows a stage, draws only when something changes, and says what was clicked.

import { Cell } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { Camera } from "./camera.js";
import { closeContext, openContext } from "./context.js";
import { Controls } from "./controls.js";
import { AXES, add, boundsOf, centreOf } from "./math.js";
import { pickGuide, pickSurface } from "./pick.js";
import { Renderer, compile } from "./renderer.js";
import { Selection } from "./selection.js";

/** @import { Vec } from "./math.js" */
/** @import { Programs } from "./renderer.js" */
/** @import { Actor, Stage } from "./stage.js" */

/**
 * @typedef {object} Listener
 * @property {(selection: Selection | null) => void} picked
 * @property {() => void} cameraMoved
 * @property {() => void} framed
 * @property {() => number} covered How many pixels at the right the inspector hides.
 * @property {() => void} drawn
 */

/** A longer wait between frames is a stall, and is not made up for. */
const LONGEST_STEP = 0.25;
/** In pixels: the room that framing wants beside the inspector, what counts as the picture's edge, and the least that tells two things apart. */
const [ELBOW_ROOM, MARGIN, LEAST_GAP] = [220, 40, 16];

export class View {
  canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": "3D view" });
  camera = new Camera();
  stage = new Cell(/** @type {Stage | null} */ (null));
  playing = new Cell(!matchMedia("(prefers-reduced-motion)").matches);
  /** @type {Selection | null} */
  selection = null;
  bySurface = false;
  /** Whether the browser has taken the graphics card away, as it does when a driver resets. */
  isLost = new Cell(false);
  /** @type {Renderer | null} */
  #renderer = null;
  #request = 0;
  /** @type {number | null} When the last frame was, while frames follow on. */
  #lastFrame = null;
  #wantsFraming = false;
  #wantsStyling = false;
  /** @type {{gl: WebGL2RenderingContext, programs: Programs} | null} Made for the first stage. */
  #context = null;
  #listener;

  /** @param {Listener} listener @param {AbortSignal} signal */
  constructor(listener, signal) {
    this.#listener = listener;
    this.controls = new Controls(
      this.canvas,
      this.camera,
      {
        moved: () => this.#cameraMoved(),
        clicked: (pixel) => this.pickAt(pixel),
        doubleClicked: (pixel) => this.#approach(pixel),
        depthAt: (pixel) =>
          this.stage.value ? pickSurface(this.stage.value, this.camera, pixel)?.depth : undefined,
      },
      signal,
    );
    this.playing.onChange(() => this.redraw());
    this.canvas.addEventListener("webglcontextlost", (event) => this.#lose(event), { signal });
    this.canvas.addEventListener("webglcontextrestored", () => this.#restore(), { signal });

    const sizes = new ResizeObserver(() => this.#drawNow());
    sizes.observe(this.canvas);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      this.#renderer = null;
      if (this.#context) closeContext(this.#context.gl);
    });
  }

  /** Replaces the stage; the camera and the clock carry on. @param {Stage} stage */
  show(stage) {
    const { camera } = this;
    camera.up = AXES[stage.scene.up === "z" ? 2 : 1];
    camera.level = boundsOf(stage.hull.flat()) ?? camera.level;
    stage.poseAt(this.stage.value?.clock ?? 0);
    this.#renderer?.free();
    this.#render(stage);
    this.selection = null;
    this.stage.value = stage;
    this.restyle();
  }

  /** @param {Stage} stage */
  #render(stage) {
    if (this.isLost.value) return;
    if (!this.#context) {
      const gl = openContext(this.canvas, stage.isLarge);
      this.#context = { gl, programs: compile(gl) };
    }
    this.#renderer = new Renderer(this.#context.gl, this.#context.programs, stage, this.camera);
  }

  /** @param {Event} event */
  #lose(event) {
    // Unless the loss is acknowledged, the browser never gives the context back.
    event.preventDefault();
    this.#context = this.#renderer = null;
    this.isLost.value = true;
  }

  #restore() {
    this.isLost.value = false;
    if (this.stage.value) this.#render(this.stage.value);
    this.restyle();
  }

  /** Call after changing the layers, `selection` or `bySurface`. */
  restyle() {
    this.#wantsStyling = true;
    this.redraw();
  }

  /** Call after moving actors. @param {Actor[]} actors */
  moved(actors) {
    this.#renderer?.moved(actors);
    this.redraw();
  }

  /** Frames the whole level, as soon as the canvas has a size. */
  frameAll() {
    this.#wantsFraming = true;
    this.#listener.framed();
    this.redraw();
  }

  /** How much of the picture's width the inspector leaves. */
  get openWidth() {
    return Math.max(this.camera.width - this.#listener.covered(), 2 * MARGIN);
  }

  /** The pixel in the middle of the picture, or left of that if the inspector comes near. */
  get centre() {
    const [{ width, height }, open] = [this.camera, this.openWidth];
    return [Math.min(width / 2, Math.max(open / 2, open - ELBOW_ROOM)), height / 2];
  }

  /** The place that is seen at the centre. */
  get middle() {
    const { from, along } = this.camera.rayThrough(this.centre);
    return add(from, along, this.#hitAt(this.centre)?.depth ?? this.camera.distance);
  }

  /** The markers that are drawn as pins, each once. */
  get pins() {
    const sprites = this.#renderer?.guides.flatMap((guides) => guides.sprites) ?? [];
    return [...new Map(sprites.filter(({ pin }) => pin).map((it) => [it.actor, it])).values()];
  }

  /** @param {Vec} point */
  #centreOn(point) {
    const { camera } = this;
    const aside = (camera.width / 2 - this.centre[0]) * camera.pixelAt(camera.distance);
    camera.target = add(point, camera.axes.right, aside);
    this.#cameraMoved();
  }

  /** @param {Stage} stage */
  #frameLevel(stage) {
    const { camera, openWidth } = this;
    camera.frame(stage.hull, openWidth);
    const aside = ((camera.width - openWidth) / 2) * camera.pixelAt(camera.distance);
    camera.target = add(camera.target, camera.axes.right, aside);
  }

  frameSelection() {
    if (!this.selection) return this.frameAll();
    const { camera } = this;
    camera.frame(this.selection.hull, 2 * (this.openWidth - this.centre[0]));
    // Some of its surroundings, too.
    camera.distance = Math.max(1.5 * camera.distance, camera.levelSize / 60);
    this.#centreOn(camera.target);
  }

  /** Moves the camera if a point is out of sight. @param {Vec} point */
  keepInView(point) {
    const [x, y] = this.camera.projector()(point) ?? [0, 0];
    const [right, bottom] = [this.openWidth - MARGIN, this.camera.height - MARGIN];
    if (x < MARGIN || y < MARGIN || x > right || y > bottom) this.#centreOn(point);
  }

  /** Shows the selection, from near enough to tell it from what is `gap` away. @param {number} gap */
  bringIntoView(gap) {
    const box = this.selection && boundsOf(this.selection.body.flat());
    if (!box) return;
    const { camera } = this;
    this.keepInView(centreOf(box));
    const depth = camera.projector()(centreOf(box))?.[2] ?? camera.distance;
    if (gap >= LEAST_GAP * camera.pixelAt(depth)) return;
    camera.distance = gap / camera.pixelAt(3 * LEAST_GAP);
    this.#centreOn(centreOf(box));
  }

  /** @param {number[]} pixel */
  #approach(pixel) {
    const { camera } = this;
    const depth = this.#hitAt(pixel)?.depth;
    if (!depth) return;
    const { from, along } = camera.rayThrough(pixel);
    camera.target = add(from, along, depth);
    camera.distance = depth;
    camera.zoom(0.35, camera.target);
    this.#centreOn(camera.target);
  }

  /** @param {number[]} pixel */
  #hitAt(pixel) {
    const stage = this.stage.value;
    if (!stage || !this.#renderer) return null;
    const surface = pickSurface(stage, this.camera, pixel);
    return pickGuide(this.#renderer.guides, this.camera, pixel, surface) ?? surface;
  }

  /** @param {number[]} pixel */
  pickAt(pixel) {
    const stage = this.stage.value;
    if (!stage || !this.#renderer) return;
    // A click on the sky lets go of what is selected before it selects the sky.
    const sky = () => (this.selection ? null : pickSurface(stage, this.camera, pixel, true));
    const hit = this.#hitAt(pixel) ?? sky();
    this.#listener.picked(hit && Selection.ofHit(stage, hit));
  }

  /** @returns {Promise<Blob>} What is shown, as a PNG. */
  snapshot() {
    // The picture is kept only until the browser has shown it.
    const isDrawn = this.#draw();
    return new Promise((resolve, reject) =>
      this.canvas.toBlob((blob) => {
        if (blob && isDrawn) resolve(blob);
        else reject(new Error("There is no picture to save yet."));
      }),
    );
  }

  redraw() {
    if (!this.#request) this.#request = requestAnimationFrame((now) => this.#frame(now));
  }

  #cameraMoved() {
    this.#listener.cameraMoved();
    this.redraw();
  }

  /** @param {number} now */
  #frame(now) {
    const seconds = Math.min((now - (this.#lastFrame ?? now)) / 1000, LONGEST_STEP);
    const stage = this.stage.value;
    const plays = this.playing.value && stage?.isLively;
    if (plays) stage.poseAt(stage.clock + seconds);
    if (this.controls.isMoving) {
      this.controls.advance(seconds);
      this.#listener.cameraMoved();
    }
    this.#request = 0;
    const goesOn = this.#draw() && (plays || this.controls.isMoving);
    this.#lastFrame = goesOn ? now : null;
    if (goesOn) this.redraw();
  }

  /** Without waiting for a frame, which after a resize would show one blank. */
  #drawNow() {
    const { canvas, camera } = this;
    if (canvas.clientWidth === camera.width && canvas.clientHeight === camera.height) return;
    if (this.#draw() && this.playing.value && this.stage.value?.isLively) this.redraw();
  }

  /** Says whether there was anything to draw, and anywhere to draw it. */
  #draw() {
    const { canvas, camera } = this;
    const stage = this.stage.value;
    if (!stage || !this.#renderer || !canvas.clientWidth || !canvas.clientHeight) return false;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    const [width, height] = [camera.width, camera.height].map((size) =>
      Math.round(size * Math.min(devicePixelRatio, 2)),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (this.#wantsFraming) this.#frameLevel(stage);
    if (this.#wantsStyling) this.#renderer.restyle(this.selection, this.bySurface);
    this.#wantsFraming = this.#wantsStyling = false;

    canvas.dataset.drawCalls = String(this.#renderer.draw());
    this.#listener.drawn();
    return true;
  }
}
