// A scene as it stands at one moment: what is shown, and where everything is.

import { sample, tracksOf } from "./animation.js";
import { IDENTITY, boundsOf, compose, cornersOf, multiply, place, translationOf } from "./math.js";
import { sameOrigin } from "./wire.js";

/** @import { Bounds, Matrix, Vec } from "./math.js" */
/** @import { Content, Origin, Primitive, Scene } from "./wire.js" */

/** These layers surround a level. They are drawn behind it, and framing leaves them out. */
const BACKGROUNDS = new Set(["sky", "backdrop"]);
/** Framing looks at about this many vertices of a mesh that has more, and at the box of any other. */
const HULL_SAMPLES = 400;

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
    /** @type {number[]} The layers that must all be visible for it to be. */
    this.layers = [...new Set([...(parent?.layers ?? []), node.layer])];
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
  /** @type {Map<Primitive, Bounds | null>} */
  #partBounds = new Map();
  #tracks;

  /** @param {Scene} scene @param {string} file The level's main file, which holds its terrain. */
  constructor(scene, file) {
    this.scene = scene;
    this.file = file;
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
    this.showLayers(() => undefined);
  }

  /** @param {(name: string) => boolean | undefined} choice Undefined keeps a layer's default. */
  showLayers(choice) {
    const visible = this.scene.layers.map((layer) => choice(layer.name) ?? layer.visible);
    for (const actor of this.actors) actor.shown = actor.layers.every((layer) => visible[layer]);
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
    const shown = this.actors.filter((actor) => actor.shown && !actor.isBackground);
    const solid = shown.filter((actor) => actor.parts.length > 0);
    const framed = [solid, shown].find((actors) => actors.length > 0) ?? this.actors;
    return framed.flatMap((actor) => verticesOf(actor, HULL_SAMPLES) ?? this.hullOf(actor));
  }
}

/**
 * About `count` of a large mesh's vertices, which fit a hillside far better than its box does.
 * @param {Actor} actor @param {number} count
 */
function verticesOf({ parts, world }, count) {
  const total = parts.reduce((sum, { positions }) => sum + positions.length / 3, 0);
  if (total < count) return null;
  const stride = 3 * Math.floor(total / count);
  const points = parts.flatMap(({ positions }) =>
    Array.from({ length: Math.ceil(positions.length / stride) }, (_, index) =>
      place(world, Array.from(positions.subarray(index * stride, index * stride + 3))),
    ),
  );
  return points.filter((point) => point.every(Number.isFinite));
}
