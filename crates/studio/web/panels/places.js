// What the browser offers to open: each game's levels, or its parameter files.

import { link } from "../lib/address.js";
import { levelKey } from "../lib/state.js";
import { fileName } from "./file-link.js";

/** @import { Level, Project } from "../lib/state.js" */

/**
 * @typedef {object} Place
 * @property {string} kind
 * @property {string} group Its cave, or its kind.
 * @property {string} title
 * @property {string} note Its short name, or its folder.
 * @property {string} href
 */

/** The games that have something to open; those with levels come first. @param {Project} open */
export function placesByGame({ games, levels, tables }) {
  const owners = new Set([...levels, ...tables].map(({ game }) => game));
  return [...owners].map((id) => ({
    id,
    title: games.find((game) => game.id === id)?.title ?? id,
    places: [
      ...levels.filter(({ game }) => game === id).map(ofLevel),
      ...tables.filter(({ game }) => game === id).map(ofTable),
    ],
  }));
}

/**
 * @param {Level} level
 * @returns {Place}
 */
function ofLevel(level) {
  const { kind, title, id } = level;
  // A floor's title is its cave's and then its number.
  const group =
    kind === "floor" ? title.replace(/\s*\d+$/, "") : `${kind[0].toUpperCase()}${kind.slice(1)}s`;
  return {
    kind,
    group,
    title,
    note: id === title ? "" : id,
    href: link({ level: levelKey(level) }),
  };
}

/**
 * @param {{path: string}} table
 * @returns {Place}
 */
const ofTable = ({ path }) => ({
  kind: "parameter file",
  group: "Parameters",
  title: fileName(path),
  note: path.split("/").at(-2) ?? "",
  href: link({ file: path }),
});
