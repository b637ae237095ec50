// Keeps the camera in the address. An address with no pose means the whole level, framed.

import { amend, param } from "../lib/address.js";

/** @import { View } from "./view.js" */

const pose = param("camera");
const seed = param("seed");
/** The address is written once the camera has rested this long, in milliseconds. */
const REST = 250;

export class PoseKeeper {
  #timer = 0;
  /** @type {string | null} What the address said when it last agreed with the camera. */
  #known = null;
  /** @type {string | null | undefined} The layout that the camera was placed for. */
  #seed;
  #view;

  /** @param {View} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.#view = view;
    pose.onChange((text) => text !== this.#known && this.#obey(), signal);
    // A write that is still waiting was meant for the place that has been left.
    addEventListener("hashchange", () => clearTimeout(this.#timer), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Call when a scene arrives. Edits and a town's crisis keep the camera; another layout does not. */
  settle() {
    if (this.#seed === undefined) this.#obey();
    else if (this.#seed !== seed.value) this.#view.frameAll();
    this.#seed = seed.value;
  }

  /** Call when the camera moves. */
  note() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#write(String(this.#view.camera)), REST);
  }

  /** Call when the whole level is framed. */
  forget() {
    this.#write(null);
  }

  /** @param {string | null} text */
  #write(text) {
    clearTimeout(this.#timer);
    this.#known = text;
    amend({ camera: text });
  }

  #obey() {
    this.#known = pose.value;
    if (!pose.value || !this.#view.camera.restore(pose.value)) return this.#view.frameAll();
    this.#seed = seed.value;
    this.#view.redraw();
  }
}
