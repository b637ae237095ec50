// Which words could finish what is being typed.

/** @import { Word } from "../lib/api.js" */

/** @typedef {{start: number, words: Word[]}} Offer The words would replace the text from `start`. */

const LAST_WORD = /[^\s&|()<>=!+"]*$/;
/** The phrases that can begin a clause. The rest follow a name. */
const OPENERS = ["missing", "value", "time", "total carry dist", "width", "depth", "extent", "not"];

/**
 * @param {string} before The text up to the caret.
 * @param {Word[]} vocabulary
 * @returns {Offer}
 */
export function complete(before, vocabulary) {
  const typed = LAST_WORD.exec(before)?.[0] ?? "";
  const start = before.length - typed.length;
  // A phrase or an English name may have begun a word or two earlier.
  for (const pattern of [/(?:[\w'-]+ ){2}[\w'-]*$/, /[\w'-]+ [\w'-]*$/]) {
    const longer = pattern.exec(before)?.[0].toLowerCase();
    const words = vocabulary.filter((word) => longer && begins(word, longer));
    if (longer && words.length) return { start: before.length - longer.length, words };
  }
  const slash = typed.lastIndexOf("/");
  if (slash >= 0) {
    const carried = vocabulary.filter(({ text }) => text.startsWith("any/"));
    const words = carried.map((word) => ({ ...word, text: word.text.slice("any/".length) }));
    return { start: start + slash + 1, words: ranked(words, typed.slice(slash + 1)) };
  }
  return { start, words: ranked(fitting(before.slice(0, start), vocabulary), typed) };
}

/**
 * The words that may come after some text.
 * @param {string} before
 * @param {Word[]} vocabulary
 */
function fitting(before, vocabulary) {
  const isJoiner = (/** @type {Word} */ { text }) => text === "and" || text === "or";
  if (/(->|\+|\bstraight dist)\s*$/i.test(before)) {
    return vocabulary.filter(({ kind }) => kind !== "phrase");
  }
  if (/[<>=]\s*$/.test(before)) return [];
  if (/([<>=]\s*[\d.]+|\bgated|\bwet|\))\s*$/i.test(before)) return vocabulary.filter(isJoiner);
  // A word that ends in a digit may be a sublevel.
  const beginsClause = /(^|[&|(!\d]|\b(and|or|not|missing))\s*$/i.test(before);
  return vocabulary.filter((word) =>
    beginsClause ? word.kind !== "phrase" || OPENERS.includes(word.text) : word.kind === "phrase",
  );
}

/** @param {Word} word */
const spellings = ({ text, kind, meaning }) =>
  [text, kind === "phrase" ? "" : (meaning ?? "")].map((it) => it.toLowerCase());

/**
 * @param {Word} word
 * @param {string} typed
 */
const begins = (word, typed) => spellings(word).some((it) => it.startsWith(typed));

/**
 * Those that begin with what is typed, then those that hold it.
 * @param {Word[]} words
 * @param {string} typed
 */
function ranked(words, typed) {
  const lower = typed.toLowerCase();
  const holding = words.filter((word) => spellings(word).some((it) => it.includes(lower)));
  return holding.sort((a, b) => Number(begins(b, lower)) - Number(begins(a, lower)));
}
