// What can be dragged about a selection, and which fields a drag sets.
//
// A record's numbers are in the space of its node's parent: a spawn spot's are in its room's, however
// the room is turned. So all the work is done in that space, and every copy of the room follows.

import { AXES, add, distance, fromColumns, place, scale, translationOf } from "./math.js";

/** @import { Matrix, Vec } from "./math.js" */
/** @import { Selection } from "./selection.js" */
/** @import { Actor } from "./stage.js" */

/**
 * @typedef {object} Grip Something to take hold of.
 * @property {string} name
 * @property {string} label
 * @property {"arrow" | "disc" | "knob"} look
 * @property {number[]} axes One to slide along, or two to slide across.
 * @property {number[]} slots For each of `axes`, which of the values it changes.
 */
/**
 * @typedef {object} Movable
 * @property {number[]} values The record's numbers, as the scene has them.
 * @property {Grip[]} grips
 * @property {(values: number[], grip: Grip) => Vec} anchor Where a grip is.
 * @property {(values: number[], grip: Grip) => number[]} allow The nearest values that make sense.
 * @property {(values: number[]) => Matrix} change What takes the scene's shape to this one.
 * @property {(string | number)[][]} fields For each value, the steps to it within the record.
 */

const NAMES = ["x", "y", "z"];
const CORNERS = ["x1", "y1", "z1", "x2", "y2", "z2"];
const THINNEST_BOX = 1;

/** @param {Actor} actor @param {Record<string, any>} record */
const isBox = ({ content }, record) =>
  content.type === "box" && CORNERS.every((name) => Number.isFinite(record[name]));

/** @param {Record<string, any>} record */
const isPoint = ({ position }) =>
  Array.isArray(position) && position.length === 3 && position.every(Number.isFinite);

/** Where a node stands in its parent's space. @param {Actor} actor */
const standOf = ({ transform }) =>
  "matrix" in transform ? translationOf(transform.matrix) : transform.translation;

/**
 * Whether a record's numbers say where its node is. A `position` may mean something else.
 * @param {Actor} actor @param {Record<string, any>} record Its fields.
 */
export const isMovable = (actor, record) =>
  isBox(actor, record) ||
  (isPoint(record) && !actor.moves && distance(standOf(actor), record.position) < 0.1);

/**
 * @param {Actor} actor
 * @param {Record<string, any>} record Its fields, which may be older or newer than the scene.
 * @param {Vec} up
 * @returns {Movable | null}
 */
export function movableOf(actor, record, up) {
  const { content } = actor;
  if (content.type !== "box") return isPoint(record) ? point(standOf(actor), up) : null;
  const corner = (/** @type {number} */ slot) => {
    const axis = slot % 3;
    const isSwapped = record[CORNERS[axis]] > record[CORNERS[axis + 3]];
    return (slot < 3 === isSwapped ? content.max : content.min)[axis];
  };
  return isBox(actor, record) ? box([...CORNERS.keys()].map(corner)) : null;
}

/** @param {Vec} stored @param {Vec} up @returns {Movable} */
function point(stored, up) {
  const level = [0, 1, 2].filter((axis) => up[axis] === 0);
  /** @type {Grip[]} */
  const arrows = NAMES.map((name, axis) => ({
    name,
    label: `Move along ${name}`,
    look: "arrow",
    axes: [axis],
    slots: [axis],
  }));
  return {
    values: stored,
    grips: [
      ...arrows,
      { name: "level", label: "Move on the level", look: "disc", axes: level, slots: level },
    ],
    anchor: (values) => values,
    allow: (values) => values,
    change: (values) => fromColumns(AXES[0], AXES[1], AXES[2], add(values, stored, -1)),
    fields: NAMES.map((_, axis) => ["position", axis]),
  };
}

/** @param {number[]} stored Two corners, either way round. @returns {Movable} */
function box(stored) {
  return {
    values: stored,
    grips: CORNERS.map((name, slot) => ({
      name,
      label: `Move the ${name} face`,
      look: "knob",
      axes: [slot % 3],
      slots: [slot],
    })),
    anchor: (values, { axes, slots }) =>
      scale(add(values, values.slice(3)), 0.5).with(axes[0], values[slots[0]]),
    // The game tells the corners apart, so a face stops short of the one opposite.
    allow(values, { slots: [slot] }) {
      const opposite = values[(slot + 3) % 6];
      const side = Math.sign(stored[slot] - stored[(slot + 3) % 6]) || (slot < 3 ? -1 : 1);
      const isCrossed = side * (values[slot] - opposite) < THINNEST_BOX;
      return isCrossed ? values.with(slot, opposite + side * THINNEST_BOX) : values;
    },
    change(values) {
      const stretch = NAMES.map((_, axis) => {
        const before = stored[axis + 3] - stored[axis];
        return before ? (values[axis + 3] - values[axis]) / before : 1;
      });
      const [x, y, z] = AXES.map((along, axis) => scale(along, stretch[axis]));
      return fromColumns(
        x,
        y,
        z,
        stretch.map((times, axis) => values[axis + 3] - times * stored[axis + 3]),
      );
    },
    fields: CORNERS.map((name) => [name]),
  };
}

/**
 * Shows a record as it would be with other values, and gives the nodes that moved.
 * @param {Selection} selection @param {Movable} movable @param {number[]} values
 */
export function preview({ twins }, movable, values) {
  const change = movable.change(values);
  const bodies = twins.filter(({ content }) => content.type !== "curve");
  for (const body of bodies) {
    body.preview = change;
    if (body.content.type === "marker") bendRoutes(body, movable.values, change);
  }
  const moved = bodies.flatMap((body) => body.family);
  for (const actor of moved) actor.settle();
  return moved;
}

/**
 * Takes along the ends of the routes that meet at a waypoint. They run a little above it.
 * @param {Actor} waypoint @param {Vec} stored @param {Matrix} change
 */
function bendRoutes({ parent }, [x, , z], change) {
  for (const route of parent?.children ?? []) {
    const { content } = route.node;
    if (content.type !== "curve") continue;
    const points = content.points.map((end) =>
      Math.hypot(end[0] - x, end[2] - z) < 0.01 ? place(change, end) : end,
    );
    route.content = { ...content, points };
  }
}
