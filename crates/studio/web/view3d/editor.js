// Keeps the view's selection and the page's in step, and turns drags into edits.

import { amend, param } from "../lib/address.js";
import { Part, addressOf, edit, fieldOf } from "../lib/part.js";
import { messageOf } from "../lib/requests.js";
import { fill, svg } from "../lib/dom.js";
import { selection as inspected } from "../lib/state.js";
import { toast } from "../lib/widgets.js";
import { Handles } from "./handles.js";
import { movableOf, preview } from "./movable.js";
import { Selection } from "./selection.js";

/** @import { Movable } from "./movable.js" */
/** @import { View } from "./view.js" */

/** Extras that are for drawing, not for reading. */
const UNLISTED = new Set(["title", "surface_color", "water_copies", "follows_camera"]);

export class Editor {
  element = svg("svg", { class: "handles" });
  /** @type {Handles | null} */
  #handles = null;
  #lookup = new AbortController();
  /** @type {Selection | null} The selection being handed to the inspector. */
  #picked = null;
  /** @type {number[] | null} Where the last selection stood, to find the same copy of it again. */
  #lastPlace = null;
  /** @type {string | undefined} */
  #focusedGrip;
  #view;

  /** @param {View} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.#view = view;
    inspected.onChange(() => this.#follow(), signal);
    view.stage.onChange(() => inspected.value && this.#follow(), signal);
    signal.addEventListener("abort", () => this.#lookup.abort());
  }

  /** @param {Selection | null} picked */
  choose(picked) {
    this.#picked = picked;
    const [origin, identities] = [picked?.origin, this.#view.stage.value?.scene.identities];
    inspected.value = picked && {
      title: picked.name,
      kind: picked.kind,
      file: origin?.file,
      address: origin ? addressOf(identities?.[origin.file], origin.field) : undefined,
      facts: Object.fromEntries(
        Object.entries(picked.extras).filter(([key]) => !UNLISTED.has(key)),
      ),
    };
    this.#picked = null;
  }

  /** Selects what the address names, as after a reload. */
  recall() {
    const { stage, camera } = this.#view;
    const [, field, file] = /^(.+?)@(.+)$/.exec(param("pick").value ?? "") ?? [];
    if (stage.value && file)
      this.choose(Selection.ofOrigin(stage.value, { file, field }, camera.target));
  }

  /** Selects the next thing that has a record, for those without a pointer. @param {number} step */
  cycle(step) {
    const stage = this.#view.stage.value;
    const things = stage?.actors.filter(
      (actor) => actor.shown && actor.origin && actor.root === actor && !actor.isBackground,
    );
    if (!stage || !things?.length) return;
    const current = this.#view.selection;
    const ordered = step > 0 ? things : things.toReversed();
    const here = ordered.findLastIndex((actor) => current?.members.includes(actor));
    this.choose(new Selection(stage, ordered[(here + 1) % ordered.length]));
    this.#view.frameSelection();
  }

  layOut() {
    this.#handles?.layOut();
  }

  #follow() {
    const view = this.#view;
    const stage = view.stage.value;
    const { file = "", address = "" } = inspected.value ?? {};
    const field = fieldOf(stage?.scene.identities[file], address);
    amend({ pick: file && field ? `${field}@${file}` : null });
    const found = () =>
      stage && file && field !== null
        ? Selection.ofOrigin(stage, { file, field }, this.#lastPlace ?? view.camera.target)
        : null;
    view.selection = this.#picked ?? found();
    this.#lastPlace = view.selection?.actor.position ?? null;
    view.restyle();

    this.#lookup.abort();
    this.#lookup = new AbortController();
    this.#offerHandles(view.selection, this.#lookup.signal);
  }

  /** @param {Selection | null} selection @param {AbortSignal} signal */
  async #offerHandles(selection, signal) {
    this.#show(null);
    if (!selection?.origin?.field || selection.members.length === 0) return;
    const { origin, actor } = selection;
    // A record that cannot be read gets no handles, and the inspector says why.
    const address = inspected.value?.address ?? "";
    const record = await Part.read(origin.file, address, signal).catch(() => null);
    const movable = record && movableOf(actor, record.value ?? {}, this.#view.camera.up);
    if (!record || !movable || signal.aborted) return;
    this.#show(
      new Handles(movable, actor.space, this.#view.camera, {
        pixelOf: (event) => this.#view.controls.pixelOf(event),
        preview: (values) => this.#view.moved(preview(selection, movable, values)),
        commit: (values) => commit(record, movable, values),
      }),
    );
  }

  /** An edit replaces the handles, and the focus goes to the one in the same role. @param {Handles | null} handles */
  #show(handles) {
    const focused = this.element.querySelector(".grip:focus");
    if (focused) {
      this.#focusedGrip = focused.getAttribute("data-grip") ?? undefined;
      this.#view.canvas.focus();
    }
    this.#handles = handles;
    fill(this.element, handles?.element);
    if (!handles) return;
    this.layOut();
    const grip = this.element.querySelector(`[data-grip="${this.#focusedGrip}"]`);
    if (grip instanceof SVGElement && document.activeElement === this.#view.canvas) grip.focus();
    this.#focusedGrip = undefined;
  }
}

/** @param {Part} record @param {Movable} movable @param {number[]} values */
async function commit(record, movable, values) {
  const edits = movable.fields(values).map(([name, value]) => record.at(name).setting(value));
  try {
    await edit(record.reading.path, edits);
  } catch (error) {
    toast(messageOf(error), "error");
    throw error;
  }
}
