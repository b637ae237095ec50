// Moving one record: what the scene has, with the user's moves laid over it until it has them too.

import { Part, edit } from "../lib/part.js";
import { messageOf } from "../lib/requests.js";
import { toast } from "../lib/widgets.js";
import { tidy } from "./math.js";
import { isMovable, movableOf, preview } from "./movable.js";

/** @import { Grip, Movable } from "./movable.js" */
/** @import { Selection } from "./selection.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Gesture A drag or a held key.
 * @property {number[]} start
 * @property {number[]} now
 * @property {Promise<Part | null> | undefined} ahead The record, if the scene was behind the user.
 * @property {Grip | undefined} nudged A key's grip. A key moves by so much, and a drag to a place.
 */

/** The scene and the record may spell one 32-bit number differently. @type {(a: number, b: number) => boolean} */
const isSame = (a, b) => Math.fround(a) === Math.fround(b);

export class Mover {
  /** @type {{movable: Movable, selection: Selection} | null} Null while there is nothing to hold. */
  held = null;
  /** @type {Part | null} */
  #record = null;
  /** @type {Map<number, {value: number, revision: number}>} By slot, each with the first revision that has it. */
  #sent = new Map();
  /** @type {Gesture | null} */
  #gesture = null;
  #file;
  #address;
  #view;

  /** @param {string} file @param {string} address @param {View} view */
  constructor(file, address, view) {
    this.#file = file;
    this.#address = address;
    this.#view = view;
  }

  /** Whether a scene of this revision has all its moves. @param {number} revision */
  isDoneBy(revision) {
    return !this.#gesture && [...this.#sent.values()].every((it) => it.revision <= revision);
  }

  /** Where the user sees it. */
  get values() {
    const { start = [], now = [] } = this.#gesture ?? {};
    const drawn = this.held?.selection.stage.revision ?? 0;
    return (this.held?.movable.values ?? []).map((value, slot) => {
      if (now[slot] !== start[slot]) return now[slot];
      const sent = this.#sent.get(slot);
      return sent && sent.revision > drawn ? sent.value : value;
    });
  }

  /** Takes hold of its nodes in a scene, if its record is known to move them. @param {Selection | null} selection */
  hold(selection) {
    const record = this.#record?.value;
    const movable = selection && record && movableOf(selection.actor, record, this.#view.camera.up);
    if (!movable) this.finish();
    this.held = movable ? { movable, selection } : null;
    this.#draw();
  }

  /** Reads its record, and takes hold. @param {Selection} selection @param {AbortSignal} signal */
  async read(selection, signal) {
    // A record that cannot be read gets no handles, and the inspector says why.
    const record = await Part.read(this.#file, this.#address, signal).catch(() => null);
    if (!record || signal.aborted) return;
    // From then on the record may be ahead of the scene.
    if (this.#record || isMovable(selection.actor, record.value ?? {})) this.#record = record;
    this.hold(selection);
  }

  /** Starts a gesture, unless one is going on, and gives where it has got to. @param {Grip} [nudged] */
  begin(nudged) {
    this.#gesture ??= {
      start: this.values,
      now: this.values,
      ahead: this.#record?.afterCommands(this.held?.selection.stage.revision),
      nudged,
    };
    return this.#gesture.now;
  }

  /** @param {Grip} grip @param {number[]} wanted Only the grip's own slots count. */
  move(grip, wanted) {
    const gesture = this.#gesture;
    if (!gesture || !this.held) return;
    const own =
      (/** @type {number[]} */ from) =>
      (/** @type {number} */ value, slot = 0) =>
        grip.slots.includes(slot) ? from[slot] : value;
    gesture.now = gesture.now.map(own(this.held.movable.allow(this.values.map(own(wanted)), grip)));
    this.#draw();
  }

  /** Says whether there was a gesture to take back. */
  cancel() {
    if (!this.#gesture) return false;
    this.#gesture = null;
    this.#draw();
    return true;
  }

  /** Sends what the gesture changed, as one step. */
  async finish() {
    const [gesture, record, movable] = [this.#gesture, this.#record, this.held?.movable];
    this.#gesture = null;
    if (!gesture || !record || !movable) return;
    const [{ start, now, nudged }, { fields }] = [gesture, movable];
    const slots = [...fields.keys()].filter((slot) => now[slot] !== start[slot]);
    if (slots.length === 0) return;
    const moves = slots.map((slot) => ({ slot, value: now[slot], revision: Infinity }));
    const edits = async () => {
      const ahead = await gesture.ahead;
      const parts = fields.map((steps) => steps.reduce((it, step) => it.at(step), ahead ?? record));
      const was = parts.map(({ value }, slot) =>
        ahead || isSame(value, start[slot]) ? value : start[slot],
      );
      if (nudged && slots.some((slot) => !isSame(was[slot], start[slot]))) {
        const wanted = was.map((value, slot) => tidy(value + now[slot] - start[slot]));
        for (const move of moves) move.value = movable.allow(wanted, nudged)[move.slot];
      }
      return moves.map(({ slot, value }) => parts[slot].setting(value, was[slot]));
    };
    for (const move of moves) this.#sent.set(move.slot, move);
    let revision = 0;
    try {
      revision = (await edit(this.#file, edits)).status.revision;
    } catch (error) {
      toast(messageOf(error), "error");
    }
    for (const move of moves) move.revision = revision;
    this.#draw();
  }

  #draw() {
    const { selection, movable } = this.held ?? {};
    if (movable && selection?.stage === this.#view.stage.value)
      this.#view.moved(preview(selection, movable, this.values));
  }
}
