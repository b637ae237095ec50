// What linking two waypoints would do, and the edits that do it.

import { Part, addressOf } from "../lib/part.js";

/** @import { Intent } from "../lib/api.js" */
/** @import { Actor } from "./stage.js" */

/**
 * @typedef {object} Relink What a click on another waypoint does.
 * @property {Actor} target
 * @property {number} number The target's.
 * @property {boolean} links Whether it adds links, rather than removes them.
 * @property {boolean} bothWays Whether the link back goes with the link there.
 */

/** @param {Actor} actor */
export const isWaypoint = ({ node }) => Array.isArray(node.extras.links);

/**
 * The changes to a waypoint's links that the game has room for. They stay within its unit.
 * @param {Actor} waypoint @param {boolean} bothWays
 * @returns {Relink[]}
 */
export function relinksOf(waypoint, bothWays) {
  const all = (waypoint.parent?.children ?? []).filter(isWaypoint);
  /** @type {number[][]} */
  const targets = all.map(({ node }) => node.extras.links);
  const [own, most] = [all.indexOf(waypoint), waypoint.node.extras.most_links];
  /** @type {(from: number, to: number) => boolean} */
  const leads = (from, to) => targets[from].includes(to);
  const hasRoom = (/** @type {number} */ at) => targets[at].length < most;
  // The game keeps one-way links at their far ends too, in a list of the same size.
  const takesOneWay = (/** @type {number} */ at) =>
    all.filter((_, from) => leads(from, at) && !leads(at, from)).length < most;
  return all.flatMap((target, number) => {
    const [there, back] = [leads(own, number), leads(number, own)];
    const links = bothWays ? !there && !back : !there;
    const fits = links
      ? hasRoom(own) && (bothWays ? hasRoom(number) : back || takesOneWay(number))
      : bothWays || !back || takesOneWay(own);
    return number !== own && fits ? [{ target, number, links, bothWays }] : [];
  });
}

/**
 * Works out a change from the file as it now is.
 * @param {string} file @param {string[]} ends The two waypoints' addresses. @param {Relink} relink
 * @returns {Promise<Intent[]>}
 */
export async function relinking(file, ends, { target, links, bothWays }) {
  const [own, other] = await Promise.all(ends.map((address) => Part.read(file, address)));
  /** @type {(from: Part, to: Part) => Intent[]} */
  const oneWay = (from, to) => {
    const list = from.at("links");
    const present = list.parts.filter(
      ({ value }) => addressOf(from.reading.identities, `waypoints.${value.to}`) === to.address,
    );
    if (!links) return present.map((link) => ({ ...link.doing("remove"), was: link.value }));
    if (present.length > 0) return [];
    if (list.parts.length >= target.node.extras.most_links)
      throw new Error(`Waypoint ${from.name} has as many links as the game has room for.`);
    return [list.adding({ to: to.id })];
  };
  return [...oneWay(own, other), ...(bothWays ? oneWay(other, own) : [])];
}
