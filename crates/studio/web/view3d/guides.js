// What stands in for the things that have no surface: lines for curves, boxes and cameras, and dots
// or icons for markers. Drawing and picking both work from these.

import {
  AXES,
  add,
  boundsOf,
  cornersOf,
  cross,
  distance,
  normalize,
  place,
  scale,
  subtract,
} from "./math.js";

/** @import { Bounds, Vec } from "./math.js" */
/** @import { Actor, Stage } from "./stage.js" */

/** @typedef {{actor: Actor, from: Vec, to: Vec, color: Vec, width: number}} Line */
/** @typedef {{actor: Actor, at: Vec, color: Vec, sizes: number[], icon: number | null, pin: number}} Sprite */

export const SELECTED = [1, 0.78, 0.16, 1];
const BOX = [0.3, 0.75, 1, 1];
const LENS = [0.85, 0.55, 1, 1];
/** In game units. */
const LONGEST_ARROWHEAD = 20;
/** Least and greatest widths, in pixels. */
const DOT = [3, 11];
const ICON = [20, 40];
const PIN = [13, 17];
/**
 * Markers of these kinds have nothing else to show where they are, and often lie inside the level's
 * surfaces. So each is a pin, which has a name and shows through. The numbers are `SPRITE`'s shapes.
 * @type {Record<string, number>}
 */
const PINS = { dummy: 1, light: 2 };

export class Guides {
  /** @type {Line[]} */
  lines = [];
  /** @type {Sprite[]} */
  sprites = [];
  #stage;
  #up;
  #unit;

  /** @param {Stage} stage @param {{up: Vec, levelSize: number}} level */
  constructor(stage, { up, levelSize }) {
    this.#stage = stage;
    this.#up = up;
    this.#unit = levelSize / 100;
  }

  /** @param {Actor} actor @param {boolean} selected */
  add(actor, selected = false) {
    const { content, world } = actor;
    if (content.type === "mesh" || content.type === "group") return;
    const { position } = actor;
    /** @type {(points: Vec[], color: Vec, width: number) => void} */
    const stroke = (points, color, width) => {
      const placed = points.map((point) => place(world, point));
      this.path(actor, placed, selected ? SELECTED : color, selected ? width + 1 : width);
    };
    /** @type {(color: Vec, pin?: number) => void} */
    const dot = (color, pin = 0) => {
      const usual = pin ? PIN : DOT;
      const sizes = selected ? [usual[1] + 3, usual[1] + 3] : usual;
      this.sprites.push({
        actor,
        at: position,
        color: selected ? SELECTED : color,
        sizes,
        icon: null,
        pin,
      });
    };

    if (content.type === "curve") {
      stroke(content.points, content.color, actor.node.extras.one_way ? 3 : 2);
      const heads = actor.node.extras.one_way ? arrowheads(content.points, this.#up) : [];
      for (const head of heads) stroke(head, content.color, 3);
    } else if (content.type === "box") {
      for (const edge of edgesOf(content)) stroke(edge, BOX, 2);
    } else if (content.type === "camera") {
      for (const edge of pyramid(content, this.#unit)) stroke(edge, LENS, 1.5);
      dot(LENS);
    } else if (content.type === "light") {
      dot([...content.color, 1], PINS.light);
    } else if (content.type === "marker") {
      const { color, radius, icon, mesh } = content;
      // A ring lies level, whichever way its marker is turned.
      const faint = [...color.slice(0, 3), 0.6];
      if (radius > 0)
        this.path(actor, ring(position, radius, this.#up), selected ? SELECTED : faint, 1.5);
      if (icon !== null)
        this.sprites.push({
          actor,
          at: this.#above(actor),
          color: selected ? SELECTED : color,
          sizes: ICON,
          icon,
          pin: 0,
        });
      else if (mesh === null) dot(color, PINS[content.kind]);
    }
  }

  /** @param {Actor} actor @param {Vec[]} points In the level's space. @param {Vec} color @param {number} width */
  path(actor, points, color, width) {
    for (let at = 1; at < points.length; at++) {
      this.lines.push({ actor, from: points[at - 1], to: points[at], color, width });
    }
  }

  /** @param {Actor} actor */
  #above(actor) {
    const box = boundsOf(this.#stage.hullOf(actor).flat());
    const axis = this.#up.indexOf(1);
    return add(actor.position, this.#up, box ? 1.5 * (box.max[axis] - box.min[axis]) : 0);
  }
}

/** @param {Bounds} box */
export function edgesOf(box) {
  const corners = cornersOf(box);
  return corners.flatMap((corner, index) =>
    [1, 2, 4].filter((bit) => !(index & bit)).map((bit) => [corner, corners[index | bit]]),
  );
}

/** @param {Vec} centre @param {number} radius @param {Vec} up */
function ring(centre, radius, up) {
  const STEPS = 40;
  const [east, south] = [AXES[0], cross(AXES[0], up)];
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / STEPS;
    return add(add(centre, east, radius * Math.cos(angle)), south, radius * Math.sin(angle));
  });
}

/** A chevron on each of a curve's steps. @param {Vec[]} points @param {Vec} up */
function arrowheads(points, up) {
  return points.slice(1).map((to, index) => {
    const from = points[index];
    const along = normalize(subtract(to, from));
    const size = Math.min(distance(from, to) / 5, LONGEST_ARROWHEAD);
    const tip = add(from, subtract(to, from), 0.6);
    const [base, side] = [add(tip, along, -size), scale(cross(along, up), size / 2)];
    return [add(base, side), tip, subtract(base, side)];
  });
}

/** @param {{fov_y: number, aspect: number}} lens @param {number} depth */
function pyramid({ fov_y, aspect }, depth) {
  const y = depth * Math.min(Math.tan(fov_y / 2), 2);
  const x = y * aspect;
  const rim = [
    [-x, -y, -depth],
    [x, -y, -depth],
    [x, y, -depth],
    [-x, y, -depth],
  ];
  return [[...rim, rim[0]], ...rim.map((corner) => [[0, 0, 0], corner])];
}
