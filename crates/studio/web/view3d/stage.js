// A scene as it stands at one moment: what is shown, and where everything is.

import { sample, tracksOf } from "./animation.js";
import { IDENTITY, boundsOf, compose, cornersOf, multiply, place, translationOf } from "./math.js";
import { sameOrigin, vertexCount } from "./wire.js";

/** @import { Bounds, Matrix, Vec } from "./math.js" */
/** @import { WireContent as Content, Origin } from "../lib/api.js" */
/** @import { Primitive, Scene } from "./wire.js" */

/**
 * @typedef {object} Source What a scene was built from.
 * @property {string} file The level's main file, which holds its terrain.
 * @property {string} name Tells it from the level's other rooms, layouts and versions.
 * @property {number} revision One that it is no older than.
 */

/** These layers surround a level. They are drawn behind it, and framing leaves them out. */
const BACKGROUNDS = new Set(["sky", "backdrop"]);
/** Framing looks at about this many of a level's vertices. */
const HULL_SAMPLES = 4000;
const CROWD = 500;
/** A level with more than this is drawn with economies that a smaller one can do without. */
const MANY_TRIANGLES = 100_000;

/** One node, and its present state. */
export class Actor {
  /** @type {Actor[]} */
  children = [];
  world = IDENTITY;
  shown = true;
  /** Whether an animation moves it or an ancestor. */
  moves = false;
  /** @type {Vec | null} The weights of its morph targets, if they are animated. */
  weights = null;
  /** @type {Matrix | null} A change being dragged, in its parent's space. */
  preview = null;

  /** @param {Scene} scene @param {number} index @param {Actor | null} parent */
  constructor(scene, index, parent) {
    const node = scene.nodes[index];
    this.index = index;
    this.node = node;
    this.parent = parent;
    this.transform = { ...node.transform };
    /** @type {Content} A drag may replace it. */
    this.content = node.content;
    /** @type {Primitive[]} */
    this.parts =
      "mesh" in node.content && node.content.mesh !== null ? scene.meshes[node.content.mesh] : [];
    const above = parent?.layers ?? [];
    /** @type {number[]} The layers that must all be visible for it to be. */
    this.layers = above.includes(node.layer) ? above : [...above, node.layer];
    this.isBackground = this.layers.some((layer) => BACKGROUNDS.has(scene.layers[layer].name));
    /** @type {Actor | null} Whose baked light it gets. */
    this.litBy = node.lighting ? this : (parent?.litBy ?? null);
    /** @type {Origin | null} */
    this.origin = node.origin ?? parent?.origin ?? null;
    /** @type {Actor} The topmost node that comes from the same record. */
    this.root = parent && sameOrigin(parent.origin, this.origin) ? parent.root : this;
    parent?.children.push(this);
  }

  /** The transform of the space that it is placed in. */
  get space() {
    return this.parent?.world ?? IDENTITY;
  }

  get position() {
    return translationOf(this.world);
  }

  /** @returns {Actor[]} Itself and all below it, parents first. */
  get family() {
    return [this, ...this.children.flatMap((child) => child.family)];
  }

  /** Works out `world` again; its parent's must be up to date. */
  settle() {
    const local = "matrix" in this.transform ? this.transform.matrix : compose(this.transform);
    const changed = this.preview ? multiply(this.preview, local) : local;
    this.world = this.parent ? multiply(this.parent.world, changed) : changed;
  }
}

export class Stage {
  /** @type {Actor[]} */
  actors = [];
  /** Seconds of animation played. */
  clock = 0;
  /** Whether any texture that is shown slides. */
  scrolls = false;
  /** @type {Map<Primitive, Bounds | null>} */
  #partBounds = new Map();
  /** @type {Vec[] | null} */
  #hull = null;
  #tracks;

  /** @param {Scene} scene @param {Source} source */
  constructor(scene, { file, name, revision }) {
    this.scene = scene;
    this.file = file;
    this.name = name;
    this.revision = revision;
    scene.nodes.forEach(({ parent }, index) => {
      this.actors.push(new Actor(scene, index, parent === null ? null : this.actors[parent]));
    });
    this.#tracks = tracksOf(scene);
    for (const { channel } of this.#tracks) {
      const actor = this.actors[channel.node];
      if (channel.property === "weights") actor.weights = [];
      else actor.moves = true;
    }
    for (const actor of this.actors) {
      actor.moves ||= actor.parent?.moves ?? false;
      actor.settle();
    }
    this.moving = this.actors.filter((actor) => actor.moves);
  }

  /** @param {(name: string) => boolean | undefined} choice Undefined keeps a layer's default. */
  showLayers(choice) {
    const visible = this.scene.layers.map((layer) => choice(layer.name) ?? layer.visible);
    for (const actor of this.actors) actor.shown = actor.layers.every((layer) => visible[layer]);
    this.#hull = null;
    this.scrolls = this.actors.some(
      ({ shown, parts }) =>
        shown && parts.some((part) => this.scene.materials[part.material].scroll.some(Boolean)),
    );
  }

  /** Whether anything that is shown will look different later. */
  get isLively() {
    return (
      this.scrolls ||
      this.#tracks.some(
        ({ channel, seconds, looping }) =>
          this.actors[channel.node].shown && seconds > (looping ? 0 : this.clock),
      )
    );
  }

  /** @param {number} clock */
  poseAt(clock) {
    this.clock = clock;
    for (const track of this.#tracks) {
      const { node, property } = track.channel;
      const actor = this.actors[node];
      if (property === "weights") actor.weights = sample(track, clock);
      else if (!("matrix" in actor.transform)) actor.transform[property] = sample(track, clock);
    }
    for (const actor of this.moving) actor.settle();
  }

  /** @param {Primitive} part */
  boundsOfPart(part) {
    if (!this.#partBounds.has(part)) this.#partBounds.set(part, boundsOf(part.positions));
    return this.#partBounds.get(part) ?? null;
  }

  /**
   * Points in the level's space whose hull holds an actor.
   * @param {Actor} actor
   */
  hullOf({ content, parts, world }) {
    const boxes = parts.flatMap((part) => this.boundsOfPart(part) ?? []);
    const box =
      content.type === "box"
        ? content
        : boundsOf(boxes.flatMap(({ min, max }) => [...min, ...max]));
    let points = content.type === "group" ? [] : [[0, 0, 0]];
    if (box) points = cornersOf(box);
    else if (content.type === "curve") points = content.points;
    return points
      .map((point) => place(world, point))
      .filter((point) => point.every(Number.isFinite));
  }

  /** Points that outline the level proper: its meshes or, if it has none, whatever it has. */
  get hull() {
    return (this.#hull ??= this.#outline());
  }

  #outline() {
    const shown = this.actors.filter((actor) => actor.shown && !actor.isBackground);
    const solid = shown.filter((actor) => actor.parts.length > 0);
    const framed = [solid, shown].find((actors) => actors.length > 0) ?? this.actors;
    const all = framed.flatMap((actor) => actor.parts);
    const stride = 1 + Math.floor(sum(all, vertexCount) / HULL_SAMPLES);
    // A few vertices would miss the corners of a plain shape, but in a crowd no one shape matters.
    const isSampled = (/** @type {Actor} */ { parts }) =>
      solid.length > CROWD || sum(parts, vertexCount) > 50 * stride;
    return framed.flatMap((actor) =>
      isSampled(actor) ? verticesOf(actor, stride) : this.hullOf(actor),
    );
  }

  get isLarge() {
    const parts = this.actors.flatMap((actor) => (actor.shown ? actor.parts : []));
    return sum(parts, ({ indices }) => indices.length / 3) > MANY_TRIANGLES;
  }
}

/** @type {(parts: Primitive[], measure: (part: Primitive) => number) => number} */
const sum = (parts, measure) => parts.reduce((total, part) => total + measure(part), 0);

/**
 * One in `stride` of a mesh's vertices, which fit a hillside far better than its box does.
 * @param {Actor} actor @param {number} stride
 */
function verticesOf({ parts, world }, stride) {
  const points = [];
  for (const { positions } of parts) {
    for (let at = 0; at < positions.length; at += 3 * stride)
      points.push(place(world, [positions[at], positions[at + 1], positions[at + 2]]));
  }
  return points.filter((point) => point.every(Number.isFinite));
}
