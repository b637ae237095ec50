// The chosen record, and the nodes that show it.

import { SELECTED } from "./guides.js";
import { distance, place } from "./math.js";
import { sameOrigin } from "./wire.js";

/** @import { Guides } from "./guides.js" */
/** @import { Vec } from "./math.js" */
/** @import { Hit } from "./pick.js" */
/** @import { Actor, Stage } from "./stage.js" */
/** @import { Origin } from "../lib/api.js" */
/** @import { Primitive } from "./wire.js" */

/** @typedef {{part: Primitive, slot: number}} Patch One of the patches that a primitive of terrain is made of. */

/** Of the nodes that show one record, the one that best says where it is. */
const PRECEDENCE = ["box", "marker", "group", "mesh", "camera", "light", "curve"];

export class Selection {
  #patchOutline;

  /** @param {Stage} stage @param {Actor} actor @param {Patch | null} patch */
  constructor(stage, actor, patch = null) {
    this.stage = stage;
    const { root } = actor;
    /** @type {Origin | null} */
    this.origin = patch ? { file: stage.file, field: `patches.${numberOf(patch)}` } : actor.origin;
    this.#patchOutline = patch && outlineOf(actor, patch);
    /** Everything that would move with the record, such as the same spot in each copy of a room. */
    this.twins = stage.actors.filter(
      (other) => other === root || (other.root === other && sameOrigin(other.origin, root.origin)),
    );
    // A record of a list, such as a kind of enemy, may be shown in many places; this is the one that was meant.
    const here = this.twins.filter((twin) => twin === root || isBeside(twin, root));
    const rank = (/** @type {Actor} */ twin) => PRECEDENCE.indexOf(twin.content.type);
    this.actor = here.reduce((best, twin) => (rank(twin) < rank(best) ? twin : best), root);
    this.members = patch ? [] : here.flatMap((twin) => twin.family);
    this.name = patch
      ? `Patch ${numberOf(patch)}`
      : (root.node.extras.title ?? this.actor.node.name);
    const { content, node } = this.actor;
    /** A word for what it is. */
    this.kind =
      content.type === "marker"
        ? content.kind
        : stage.scene.layers[node.layer].name.replaceAll("_", " ");
    this.extras = { ...root.node.extras, ...actor.node.extras };
  }

  /** @param {Stage} stage @param {Hit} hit */
  static ofHit(stage, { actor, part, triangle = 0 }) {
    const patch = part?.extras.patches
      ? { part, slot: Math.floor(triangle / part.extras.triangles_per_patch) }
      : null;
    return new Selection(stage, actor, patch);
  }

  /**
   * Finds a record's nodes, if it has any. What has no record goes by its name.
   * @param {Stage} stage @param {Origin | null} origin
   * @param {Vec} near Decides between copies.
   * @param {string} [name] Decides before that, as the ship and the hole share a record.
   */
  static ofOrigin(stage, origin, near, name) {
    const isNamed = (/** @type {Actor} */ { node }) => node.name === name;
    const roots = stage.actors.filter(
      (actor) =>
        actor.root === actor &&
        (origin ? sameOrigin(actor.origin, origin) : !actor.origin && isNamed(actor)),
    );
    const [nearest] = (roots.some(isNamed) ? roots.filter(isNamed) : roots).sort(
      (a, b) => distance(a.position, near) - distance(b.position, near),
    );
    if (nearest) return new Selection(stage, nearest);
    if (!origin) return null;

    const number = Number(/^patches\.(\d+)$/.exec(origin.field)?.[1]);
    for (const actor of origin.file === stage.file ? stage.actors : []) {
      const part = actor.parts.find(({ extras }) => extras.patches?.includes(number));
      if (part)
        return new Selection(stage, actor, { part, slot: part.extras.patches.indexOf(number) });
    }
    return null;
  }

  /** Whether any of it is in a layer that is shown. */
  get isShown() {
    return [this.actor, ...this.members].some(({ shown }) => shown);
  }

  get tinted() {
    return this.members.filter((actor) => !actor.isBackground);
  }

  get hull() {
    return this.#patchOutline?.flat() ?? this.members.flatMap((actor) => this.stage.hullOf(actor));
  }

  /** The same, less what only goes with it, such as a waypoint's links. */
  get body() {
    return this.#patchOutline?.flat() ?? this.actor.family.flatMap((it) => this.stage.hullOf(it));
  }

  /** Marks it out, even where its layer is hidden. @param {Guides} guides */
  trace(guides) {
    for (const edge of this.#patchOutline ?? []) guides.path(this.actor, edge, SELECTED, 3);
    for (const actor of this.members) {
      if (actor.shown || actor === this.actor) guides.add(actor, true);
    }
  }
}

/** Whether two nodes of one record belong to the same copy of it. @param {Actor} a @param {Actor} b */
function isBeside(a, b) {
  if (a.parent && b.parent) return a.space.every((value, index) => value === b.space[index]);
  return distance(a.position, b.position) === 0;
}

/** @param {Patch} patch @returns {number} */
function numberOf({ part, slot }) {
  return part.extras.patches[slot];
}

/** The edges that only one of a patch's triangles has. @param {Actor} actor @param {Patch} patch */
function outlineOf({ world }, { part, slot }) {
  const size = 3 * part.extras.triangles_per_patch;
  const corners = Array.from(part.indices.subarray(slot * size, (slot + 1) * size));
  const edges = corners.map((corner, at) => [corner, corners[at % 3 === 2 ? at - 2 : at + 1]]);
  const shared = Map.groupBy(edges, (edge) => edge.toSorted().join());
  /** @param {number} vertex */
  const pointOf = (vertex) =>
    place(world, Array.from(part.positions.subarray(3 * vertex, 3 * vertex + 3)));
  return [...shared.values()]
    .filter((same) => same.length === 1)
    .map(([edge]) => edge.map(pointOf));
}
