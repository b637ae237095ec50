// Keeping what the studio needs of a game, so that it opens at once next time.

import { Cell } from "../lib/cell.js";
import { ApiError } from "../lib/requests.js";
import { toast } from "../lib/widgets.js";
import { UnreadError, background } from "./engine.js";
import { listingOf, sizeOf } from "./folders.js";
import { keepCopy, storedCopy, whyNotStored } from "./storage.js";

/** @import { Entry, Piece } from "./engine/messages.js" */
/** @import { Game } from "./storage.js" */

/** A game of up to this size is kept whole. */
const SMALL_GAME_BYTES = 64 << 20;
/** Two needed stretches that are closer than this are kept as one. */
const GAP_BYTES = 4096;

/** The ids of the games that are being remembered. */
export const beingRemembered = new Cell(/** @type {string[]} */ ([]));

/** The files that each of those is to be remembered with next. @type {Map<string, Entry[]>} */
const wanted = new Map();

/**
 * A failure is only a message, as the game itself stays open.
 * @param {Game} game
 * @param {Entry[]} files With the paths that the engine knows them by.
 */
export async function remember(game, files) {
  const isUnderWay = wanted.has(game.id);
  wanted.set(game.id, files);
  if (isUnderWay) return;
  beingRemembered.value = [...wanted.keys()];
  for (let done = null; done !== files; files = wanted.get(game.id) ?? files) {
    done = files;
    await keep(game, files).catch((error) => {
      // A folder that has changed meanwhile is about to be remembered again.
      if (game.handle && (error instanceof UnreadError || wanted.get(game.id) !== done)) return;
      warnNotRemembered(game, error);
    });
  }
  wanted.delete(game.id);
  beingRemembered.value = [...wanted.keys()];
}

/** @param {Game} game @param {unknown} error */
export function warnNotRemembered(game, error) {
  const cause = error instanceof ApiError ? error.message : whyNotStored(error);
  toast(`${game.name} cannot be remembered, so open it again next time: ${cause}`, "warning");
}

/** @param {Game} game @param {Entry[]} files */
async function keep(game, files) {
  const listing = listingOf(files);
  if ((await storedCopy(game))?.listing === listing) return;
  const needed = await neededOf(game, files);
  /** @type {Blob[]} */
  const slices = [];
  let size = 0;
  const pieces = files.map(({ blob }, place) =>
    joined(needed[place]).map(([start, end]) => {
      slices.push(blob.slice(start, end));
      size += end - start;
      return /** @type {Piece} */ ({ start, end, at: size - (end - start) });
    }),
  );
  // The browser copies the slices from disk to disk, so they never pass through the page.
  const blob = new Blob(slices);
  const kept = files.map((entry, place) => ({ ...entry, blob, pieces: pieces[place] }));
  await keepCopy(game, { listing, files: kept });
}

/** @param {Game} game @param {Entry[]} files @returns {Promise<[number, number][][]>} */
async function neededOf({ name }, files) {
  if (sizeOf(files) <= SMALL_GAME_BYTES) return files.map(({ size }) => [[0, size]]);
  return background.use((engine) => engine.call("findNeeded", String(name), files));
}

/** @param {[number, number][]} stretches */
function joined(stretches) {
  /** @type {[number, number][]} */
  const all = [];
  for (const [start, end] of stretches.toSorted(([a], [b]) => a - b)) {
    const last = all.at(-1);
    if (last && start <= last[1] + GAP_BYTES) last[1] = Math.max(last[1], end);
    else all.push([start, end]);
  }
  return all;
}
