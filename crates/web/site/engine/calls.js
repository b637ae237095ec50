// All that a worker can be asked to do. Requests and responses stay JSON text.

import { Files, Helper, Leader, Studio, editsIn, initSync } from "./levelwright.js";
import { Reader, finishReading } from "./reader.js";

/** @import { Entry, Picks } from "./messages.js" */

/** @type {Studio} */
let studio;
/** @type {Map<number, Leader>} */
const leaders = new Map();
/** @type {Map<number, Helper>} */
const helpers = new Map();

/**
 * @param {Entry[]} entries
 * @param {(place: number, start: number, end: number) => void} [onRead]
 */
function filesOf(entries, onRead) {
  const files = new Files();
  entries.forEach((entry, place) =>
    files.add(entry.path, entry.size, new Reader(entry, onRead?.bind(null, place))),
  );
  return files;
}

/** @param {Picks} picks */
const studioOf = ({ name, game, mod }) => new Studio(name, filesOf(game), mod && filesOf(mod));

const standing = () => ({
  status: studio.status(),
  unsaved: studio.unsaved() ?? null,
  hasMod: studio.hasMod(),
});

/** @param {Leader} leader */
const newsOf = (leader) => ({ lines: leader.takeLines(), isOver: leader.isOver() });

/**
 * @template {{free(): void}} Owned
 * @template T
 * @param {Owned} owned
 * @param {(owned: Owned) => T} use
 */
function using(owned, use) {
  const result = use(owned);
  owned.free();
  return result;
}

export const calls = {
  /** @param {WebAssembly.Module} module */
  start: (module) => void initSync({ module }),

  /** @param {Picks} picks */
  open(picks) {
    const opened = studioOf(picks);
    studio?.free();
    studio = opened;
  },

  /** @param {Uint8Array | null} unsaved */
  restore: (unsaved) => studio.restore(unsaved),

  /** @param {Picks} picks */
  moveOnto(picks) {
    studio.moveOnto(studioOf(picks));
    // A file that has changed once more holds its edits aside until the next move.
    finishReading();
  },

  /** Drops what a failed read may have left half true. */
  refresh() {
    studio?.refresh();
    finishReading();
  },

  standing,
  editsIn,

  /** @param {string} name @param {string} request @returns {string | Blob} */
  answer: (name, request) =>
    using(studio.answer(name, request), (it) => it.json() ?? new Blob([it.bytes() ?? ""])),

  /** @param {string} command */
  run: (command) => ({ outcome: studio.run(command), ...standing() }),

  takeWritten: () =>
    using(studio.takeWritten(), (files) =>
      files.paths().map((path, place) => ({ path, blob: new Blob([files.read(place)]) })),
    ),

  /** @param {Entry[]} entries */
  zip: (entries) => new Blob([studio.zip(filesOf(entries))]),

  /**
   * For each of a game's files, the stretches of it that requests are likely to read.
   * @param {string} name
   * @param {Entry[]} game
   */
  findNeeded(name, game) {
    /** @type {[number, number][][]} */
    const read = game.map(() => []);
    const files = filesOf(game, (place, start, end) => read[place].push([start, end]));
    using(new Studio(name, files, null), (it) => it.readWhatIsNeeded());
    return read;
  },

  /** @param {number} sweep @param {string} request */
  lead(sweep, request) {
    const leader = new Leader(studio, request);
    leaders.set(sweep, leader);
    return newsOf(leader);
  },

  /** @param {number} sweep @param {string[]} answers */
  absorb(sweep, answers) {
    const leader = leaders.get(sweep);
    if (!leader) return null;
    for (const answer of answers) leader.absorb(answer);
    return newsOf(leader);
  },

  /** @param {number} sweep @param {string} request */
  help: (sweep, request) => void helpers.set(sweep, new Helper(studio, request)),

  /** @param {number} sweep @param {number} start @param {number} end */
  trySeeds(sweep, start, end) {
    const began = performance.now();
    const answer = /** @type {Helper} */ (helpers.get(sweep)).answer(start, end);
    return { answer, milliseconds: performance.now() - began };
  },

  /** @param {number} sweep */
  endSweep(sweep) {
    for (const parts of [leaders, helpers]) {
      parts.get(sweep)?.free();
      parts.delete(sweep);
    }
  },
};
