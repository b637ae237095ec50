// The selection. It follows its record from scene to scene, and tells the inspector and the tools.

import { amend, param } from "../lib/address.js";
import { Cell } from "../lib/cell.js";
import { addressOf, fieldOf } from "../lib/part.js";
import { selection as inspected } from "../lib/state.js";
import { Selection } from "./selection.js";
import { showLayer } from "./settings.js";

/** @import { Selection as Inspected } from "../lib/state.js" */
/** @import { Stage } from "./stage.js" */
/** @import { View } from "./view.js" */

/** @typedef {{file: string, address: string, selection: Selection | null}} Chosen A record, and its nodes if it has any. */

/** Extras that are for drawing, not for reading. */
const UNLISTED = new Set([
  "title",
  "surface_color",
  "water_copies",
  "follows_camera",
  "one_way",
  "links",
  "most_links",
]);

export class Editor {
  /** The selected record. It is set anew for each scene. */
  chosen = new Cell(/** @type {Chosen | null} */ (null));
  /** @type {Selection | null} The nodes last selected, to find the same copy of a record again. */
  latest = null;
  /** @type {Inspected | null} */
  #described = null;
  /** @type {{gap: number} | null} Set while a new record waits for a scene that has it. */
  #arrival = null;
  #picks = 0;
  /** @type {string | undefined} */
  #sceneName;
  #view;

  /** @param {View} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.#view = view;
    inspected.onChange((now) => now !== this.#described && this.choose(null), signal);
    view.stage.onChange((stage) => stage && this.#follow(stage), signal);
    signal.addEventListener("abort", () => (inspected.value = null));
  }

  /** @param {Selection | null} picked */
  choose(picked) {
    this.#picks++;
    this.#arrival = null;
    this.#show(picked, picked && describe(picked));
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

  /**
   * Call on asking for a new record. The function that this gives selects the record and brings it
   * into view, unless the user has picked something else in the meantime.
   * @param {number} gap How far it will be from what it has to be told from.
   * @returns {(file: string, address: string) => void}
   */
  expect(gap = Infinity) {
    const picks = this.#picks;
    return (file, address) => {
      const stage = this.#view.stage.value;
      if (!stage || picks !== this.#picks) return;
      this.#arrival = { gap };
      this.#show(null, { file, address });
      // The scene may have overtaken the answer.
      if (this.#find(stage)) this.#follow(stage);
    };
  }

  /** Call when a scene could not be built, so that the last one is out of date. @param {string} name */
  lose(name) {
    const { file, address } = this.#described ?? {};
    if (address && name === this.#sceneName) this.#show(null, { file, address });
    else this.choose(null);
  }

  /** @param {Stage} stage */
  #follow(stage) {
    const [isOtherScene, arrival] = [stage.name !== this.#sceneName, this.#arrival];
    [this.#sceneName, this.#arrival] = [stage.name, null];
    if (!this.#described) return;
    const { file, address } = this.#described;
    const found = this.#find(stage);
    if (isOtherScene && !found?.isShown) return this.choose(null);
    if (found) {
      this.#show(found, describe(found));
      if (arrival) this.#reveal(found, arrival.gap);
    } else if (address && this.#fieldIn(stage) !== null) {
      // An edit may leave an entry out of this layout. Closing would cut short the user's typing.
      this.#show(null, { file, address, note: "The view does not show this at present." });
    } else this.choose(null);
  }

  /** @param {Stage} stage */
  #fieldIn({ scene }) {
    const { file = "", address = "" } = this.#described ?? {};
    return fieldOf(scene.identities[file], address);
  }

  /** @param {Stage} stage */
  #find(stage) {
    const [file, field] = [this.#described?.file, this.#fieldIn(stage)];
    if (field === null) return null;
    const last = this.latest?.actor;
    const near = last?.position ?? this.#view.camera.target;
    return Selection.ofOrigin(stage, file ? { file, field } : null, near, last?.node.name);
  }

  /** @param {Selection} selection @param {number} gap */
  #reveal(selection, gap) {
    const { stage, actor, members } = selection;
    const layers = new Set([actor, ...members].flatMap(({ layers }) => layers));
    for (const layer of layers) showLayer(stage.scene.layers[layer], true);
    this.#view.bringIntoView(gap);
  }

  /** @param {Selection | null} selection @param {Inspected | null} described */
  #show(selection, described) {
    const view = this.#view;
    const { file, address } = described ?? {};
    view.selection = selection;
    this.latest = selection ?? this.latest;
    inspected.value = this.#described = described;
    this.chosen.value = file && address ? { file, address, selection } : null;
    const field = view.stage.value && this.#fieldIn(view.stage.value);
    amend({ pick: field ? `${field}@${file}` : null });
    view.restyle();
  }
}

/** @param {Selection} selection @returns {Inspected} */
const describe = ({ stage, origin, name, kind, extras }) => ({
  title: name,
  kind,
  note: extras.wet ? "This path goes through water." : undefined,
  file: origin?.file,
  address: origin ? addressOf(stage.scene.identities[origin.file], origin.field) : undefined,
  facts: Object.fromEntries(Object.entries(extras).filter(([key]) => !UNLISTED.has(key))),
});
