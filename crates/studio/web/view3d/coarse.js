// A large level with fewer triangles, for when it is so far off that dozens would share a pixel.

import { distance, length, turn } from "./math.js";
import { VERTEX_LISTS, vertexCount } from "./wire.js";

/** @import { Camera } from "./camera.js" */
/** @import { Actor, Stage } from "./stage.js" */
/** @import { Primitive } from "./wire.js" */

/** Detail is lost only within a grain, which is this share of the level's size. */
const GRAIN = 1 / 250;
/** The coarse level is drawn while the nearest grain spans at most this many pixels. */
const WIDEST_GRAIN = 6;
/** How many cells a patch of terrain keeps each way, and how many a small prop is sorted into. */
const CELLS = 3;

export class Coarsener {
  /** @type {Map<Primitive, Primitive>} */
  #clustered = new Map();
  #stage;
  #grain;
  #thinsTerrain;

  /** @param {Stage} stage @param {number} levelSize */
  constructor(stage, levelSize) {
    this.#stage = stage;
    this.#grain = GRAIN * levelSize;
    // All patches or none, or there would be cracks between them.
    const widths = stage.scene.meshes.flat().filter(cellsOf).flatMap(patchWidths);
    const mean = widths.reduce((sum, width) => sum + width, 0) / widths.length;
    this.#thinsTerrain = mean < 2 * CELLS * this.#grain;
  }

  /** Whether a camera is far enough from all of the level. @param {Camera} camera */
  suits(camera) {
    const [{ eye }, least] = [camera, this.#grain / camera.pixelAt(WIDEST_GRAIN)];
    return this.#stage.hull.every((point) => distance(point, eye) > least);
  }

  /** A primitive as a node shows it from afar, which may be as it is. @param {Actor} actor @param {Primitive} part */
  coarsen(actor, part) {
    if (cellsOf(part)) return this.#thinsTerrain && cellsOf(part) > CELLS ? thinned(part) : part;
    const box = this.#stage.boundsOfPart(part);
    if (!box || actor.isBackground || part.morphs.length > 0) return part;
    const sides = box.max.map((most, axis) => most - box.min[axis]);
    if (length(turn(actor.world, sides)) > this.#grain) return part;
    const coarse = this.#clustered.get(part) ?? clustered(part, box.min, sides);
    this.#clustered.set(part, coarse);
    return coarse;
  }
}

/**
 * A patch is a square grid of vertices, row by row, with two triangles to a cell. This is how many
 * cells it has each way, or 0 for what is not terrain.
 * @param {Primitive} part
 */
const cellsOf = (part) => Math.sqrt((part.extras.triangles_per_patch ?? 0) / 2);

/** @param {Primitive} part */
function patchWidths(part) {
  const [{ positions: p }, size] = [part, 3 * (cellsOf(part) + 1) ** 2];
  const pointAt = (/** @type {number} */ at) => [p[at], p[at + 1], p[at + 2]];
  return Array.from(
    { length: p.length / size },
    (_, patch) => distance(pointAt(patch * size), pointAt((patch + 1) * size - 3)) / Math.SQRT2,
  );
}

/** Keeps every few rows and columns of each patch. @param {Primitive} part */
function thinned(part) {
  const [cells, side] = [cellsOf(part), CELLS + 1];
  // The same from either end, so that patches still meet however they are turned.
  const lines = [0, Math.round(cells / 3), cells - Math.round(cells / 3), cells];
  const ownVertices = lines.flatMap((row) => lines.map((column) => row * (cells + 1) + column));
  const corners = Array.from({ length: CELLS ** 2 }, (_, cell) => cell + Math.floor(cell / CELLS));
  const own = corners.flatMap((at) => [at, at + side, at + side + 1, at, at + side + 1, at + 1]);
  /** @type {number[][]} */
  const [kept, indices] = [[], []];
  for (let first = 0; first < vertexCount(part); first += (cells + 1) ** 2) {
    for (const index of own) indices.push(kept.length + index);
    for (const vertex of ownVertices) kept.push(first + vertex);
  }
  return rebuilt(part, kept, indices);
}

/**
 * Keeps one vertex in each cell of a mesh's box, and the triangles that still join three.
 * @param {Primitive} part @param {number[]} least @param {number[]} sides
 */
function clustered(part, least, sides) {
  const slots = new Int8Array(CELLS ** 3).fill(-1);
  /** @type {number[][]} */
  const [kept, indices] = [[], []];
  /** @param {number} vertex */
  const slotOf = (vertex) => {
    let cell = 0;
    for (let axis = 0; axis < 3; axis++) {
      const share = (part.positions[3 * vertex + axis] - least[axis]) / sides[axis] || 0;
      cell = cell * CELLS + Math.min(Math.floor(share * CELLS), CELLS - 1);
    }
    if (slots[cell] < 0) slots[cell] = kept.push(vertex) - 1;
    return slots[cell];
  };
  for (let at = 0; at < part.indices.length; at += 3) {
    const a = slotOf(part.indices[at]);
    const b = slotOf(part.indices[at + 1]);
    const c = slotOf(part.indices[at + 2]);
    if (a !== b && b !== c && c !== a) indices.push(a, b, c);
  }
  return rebuilt(part, kept, indices);
}

/**
 * @param {Primitive} part @param {number[]} kept Which of its vertices.
 * @param {number[]} indices Into `kept`.
 * @returns {Primitive}
 */
function rebuilt(part, kept, indices) {
  const copy = { ...part, indices: new Uint32Array(indices) };
  for (const name of VERTEX_LISTS) {
    const [list, size] = [part[name], part[name].length / vertexCount(part)];
    if (size === 0) continue;
    const fewer = (copy[name] = new Float32Array(kept.length * size));
    for (let vertex = 0; vertex < kept.length; vertex++) {
      for (let at = 0; at < size; at++) fewer[vertex * size + at] = list[kept[vertex] * size + at];
    }
  }
  return copy;
}
