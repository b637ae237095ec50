// What the browser offers to open: each game's levels, or its parameter files.

import { link } from "../lib/address.js";
import { levelKey } from "../lib/state.js";
import { fileName } from "./file-link.js";

/** @import { Level, ParameterFile, ProjectInfo } from "../lib/api.js" */

/**
 * @typedef {object} Place
 * @property {string} kind
 * @property {string} group Its cave, or its kind.
 * @property {string} title
 * @property {string} note Its short name, or its folder.
 * @property {string} href
 */

/** The games that have something to open; those with levels come first. @param {ProjectInfo} open */
export function placesByGame({ games, levels, parameter_files }) {
  const owners = new Set([...levels, ...parameter_files].map(({ game }) => game));
  const owning = [...owners].flatMap((id) => games.filter((game) => game.id === id));
  return owning.map(({ id, title, pitch }) => ({
    id,
    title,
    pitch,
    places: [
      ...levels.filter(({ game }) => game === id).map(ofLevel),
      ...parameter_files.filter(({ game }) => game === id).map(ofParameterFile),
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
 * @param {ParameterFile} file
 * @returns {Place}
 */
const ofParameterFile = ({ path }) => ({
  kind: "parameter file",
  group: "Parameters",
  title: fileName(path),
  note: path.split("/").at(-2) ?? "",
  href: link({ file: path }),
});
