// Finds what is under a pixel. It is done here rather than on the GPU so as to know the triangle,
// which says which of a course's patches was meant.

import { add, clamp, invert, placeRay } from "./math.js";

/** @import { Camera } from "./camera.js" */
/** @import { Guides } from "./guides.js" */
/** @import { Bounds, Ray, Vec } from "./math.js" */
/** @import { Actor, Stage } from "./stage.js" */
/** @import { Material, Wrap } from "../lib/api.js" */
/** @import { Primitive, Scene } from "./wire.js" */

/** @typedef {{actor: Actor, depth: number, part?: Primitive, triangle?: number}} Hit */

/** How many pixels off a guide a click may be. */
const [LINE_REACH, DOT_REACH, ICON_REACH] = [5, 8, 14];

/**
 * The nearest surface that is drawn at a pixel.
 * @param {Stage} stage @param {Camera} camera @param {number[]} pixel
 * @param {boolean} background Whether to look at the sky instead of the level.
 */
export function pickSurface(stage, camera, pixel, background = false) {
  const [worldRay, near] = [camera.rayThrough(pixel), camera.near];
  /** @type {Hit | null} */
  let best = null;
  for (const actor of stage.actors) {
    if (!actor.shown || actor.isBackground !== background || actor.parts.length === 0) continue;
    const ray = placeRay(invert(actor.world), worldRay);
    for (const part of actor.parts) {
      const bounds = stage.boundsOfPart(part);
      if (!bounds || !meetsBox(ray, bounds)) continue;
      const material = stage.scene.materials[part.material];
      for (const { triangle, depth, u, v } of crossings(ray, part, material.double_sided)) {
        if (depth < near || (best && depth >= best.depth)) continue;
        if (isDrawnAt(stage.scene, material, part, triangle, [1 - u - v, u, v]))
          best = { actor, depth, part, triangle };
      }
    }
  }
  return best;
}

/**
 * The guide nearest to a pixel, if any is within reach. Points win over lines.
 * @param {Guides[]} sets @param {Camera} camera @param {number[]} pixel
 * @param {Hit | null} surface What hides the guides behind it.
 * @returns {Hit | null}
 */
export function pickGuide(sets, camera, [x, y], surface) {
  const project = camera.projector();
  const deepest = (surface?.depth ?? Infinity) * 1.03;
  /** @type {(Hit & {rank: number})[]} */
  const hits = [];
  /** @type {(actor: Actor, seen: Vec, reach: number, handicap: number, showsThrough?: boolean) => void} */
  const offer = (actor, seen, reach, handicap, showsThrough = false) => {
    const off = Math.hypot(seen[0] - x, seen[1] - y);
    if (off <= reach && (showsThrough || seen[2] <= deepest))
      hits.push({ actor, depth: seen[2], rank: off + handicap });
  };
  for (const { actor, at, icon, pin } of sets.flatMap((guides) => guides.sprites)) {
    const seen = project(at);
    if (seen) offer(actor, seen, icon === null ? DOT_REACH : ICON_REACH, 0, pin > 0);
  }
  // Routes run into their waypoints, which would be hard to click if lines came first there.
  const lines =
    surface?.actor.content.type === "marker" ? [] : sets.flatMap((guides) => guides.lines);
  for (const { actor, from, to } of lines) {
    const [a, b] = [project(from), project(to)];
    if (!a || !b) continue;
    const step = add(b, a, -1);
    const part = clamp(
      ((x - a[0]) * step[0] + (y - a[1]) * step[1]) / (step[0] ** 2 + step[1] ** 2 || 1),
      0,
      1,
    );
    const depth = 1 / ((1 - part) / a[2] + part / b[2]);
    offer(actor, add(a, step, part).with(2, depth), LINE_REACH, ICON_REACH);
  }
  return hits.sort((a, b) => a.rank - b.rank)[0] ?? null;
}

/** @param {Ray} ray @param {Bounds} box */
function meetsBox({ from, along }, { min, max }) {
  let [enters, leaves] = [0, Infinity];
  for (let axis = 0; axis < 3; axis++) {
    const [a, b] = [(min[axis] - from[axis]) / along[axis], (max[axis] - from[axis]) / along[axis]];
    enters = Math.max(enters, Math.min(a, b));
    leaves = Math.min(leaves, Math.max(a, b));
  }
  return enters <= leaves * (1 + 1e-9);
}

/**
 * Where a ray crosses a primitive's triangles, by Möller and Trumbore's method. It is written out
 * in scalars because a course has half a million of them.
 * @param {Ray} ray @param {Primitive} part @param {boolean} bothSides
 */
function crossings(
  { from: [ox, oy, oz], along: [dx, dy, dz] },
  { indices, positions: p },
  bothSides,
) {
  const found = [];
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at],
      b = 3 * indices[at + 1],
      c = 3 * indices[at + 2];
    const bx = p[b] - p[a],
      by = p[b + 1] - p[a + 1],
      bz = p[b + 2] - p[a + 2];
    const cx = p[c] - p[a],
      cy = p[c + 1] - p[a + 1],
      cz = p[c + 2] - p[a + 2];
    const hx = dy * cz - dz * cy,
      hy = dz * cx - dx * cz,
      hz = dx * cy - dy * cx;
    const facing = bx * hx + by * hy + bz * hz;
    if (!(facing > 0 || (bothSides && facing < 0))) continue;
    const sx = ox - p[a],
      sy = oy - p[a + 1],
      sz = oz - p[a + 2];
    const u = (sx * hx + sy * hy + sz * hz) / facing;
    if (u < 0 || u > 1) continue;
    const qx = sy * bz - sz * by,
      qy = sz * bx - sx * bz,
      qz = sx * by - sy * bx;
    const v = (dx * qx + dy * qy + dz * qz) / facing;
    if (v >= 0 && u + v <= 1)
      found.push({ triangle: at / 3, depth: (cx * qx + cy * qy + cz * qz) / facing, u, v });
  }
  return found;
}

/**
 * A click goes through the holes in a fence.
 * @param {Scene} scene @param {Material} material @param {Primitive} part
 * @param {number} triangle @param {number[]} weights Of the triangle's corners.
 */
function isDrawnAt(scene, { blend, texture }, { indices, uvs }, triangle, weights) {
  if (blend === "opaque" || texture === null || uvs.length === 0) return true;
  const { width, height, wrap, pixels } = scene.textures[texture];
  const [x, y] = [width, height].map((size, axis) => {
    const at = weights.reduce(
      (sum, weight, corner) => sum + weight * uvs[2 * indices[3 * triangle + corner] + axis],
      0,
    );
    return Math.min(Math.floor(wrapped(at, wrap[axis]) * size), size - 1);
  });
  return pixels[4 * (y * width + x) + 3] / 255 >= (typeof blend === "object" ? blend.cutout : 0.1);
}

/** @param {number} at @param {Wrap} wrap */
function wrapped(at, wrap) {
  if (wrap === "clamp") return clamp(at, 0, 1);
  const part = at - Math.floor(at);
  return wrap === "mirror" && Math.floor(at) % 2 ? 1 - part : part;
}
