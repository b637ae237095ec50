// Gives the selected record its handles, and keeps them for as long as it is selected.

import { fill, svg } from "../lib/dom.js";
import { Handles } from "./handles.js";
import { Mover } from "./mover.js";

/** @import { Chosen, Editor } from "./editor.js" */
/** @import { View } from "./view.js" */

export class Moving {
  element = svg("svg", { class: "handles" });
  /** @type {Map<string, Mover>} The selected record's, and any whose moves are on their way. */
  #movers = new Map();
  /** @type {Mover | null} */
  #mover = null;
  /** @type {Handles | null} */
  #handles = null;
  #reading = new AbortController();
  #view;

  /** @param {View} view @param {Editor} editor @param {AbortSignal} signal */
  constructor(view, editor, signal) {
    this.#view = view;
    editor.chosen.onChange((chosen) => this.#follow(chosen), signal);
    signal.addEventListener("abort", () => this.#reading.abort());
  }

  layOut() {
    this.#handles?.layOut();
  }

  /** @param {Chosen | null} chosen */
  async #follow(chosen) {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    const mover = chosen && this.#moverOf(chosen);
    if (mover !== this.#mover) {
      if (this.element.contains(document.activeElement)) this.#view.canvas.focus();
      this.#mover?.finish();
      this.#mover = mover;
      this.#show(null);
    }
    for (const [key, other] of this.#movers) {
      if (other !== mover && other.isDoneBy(this.#view.stage.value?.revision ?? 0))
        this.#movers.delete(key);
    }
    if (!mover) return;
    mover.hold(chosen.selection);
    this.#offer(mover);
    if (!chosen.selection?.members.length) return;
    await mover.read(chosen.selection, signal);
    if (!signal.aborted) this.#offer(mover);
  }

  /** @param {Chosen} chosen */
  #moverOf({ file, address }) {
    const key = JSON.stringify([file, address]);
    const mover = this.#movers.get(key) ?? new Mover(file, address, this.#view);
    this.#movers.set(key, mover);
    return mover;
  }

  /** @param {Mover} mover */
  #offer(mover) {
    if (!mover.held) this.#show(null);
    else if (!this.#handles) this.#show(new Handles(mover, mover.held.movable.grips, this.#view));
    this.layOut();
  }

  /** @param {Handles | null} handles */
  #show(handles) {
    this.#handles = handles;
    fill(this.element, handles?.element);
  }
}
