// Gathers a scene's triangles into few draw calls: one for each material, as a rule.

import { centreOf, determinant, distance, place } from "./math.js";
import { vertexCount } from "./wire.js";

/** @import { Coarsener } from "./coarse.js" */
/** @import { Gpu } from "./gpu.js" */
/** @import { Vec } from "./math.js" */
/** @import { Actor, Stage } from "./stage.js" */
/** @import { Material } from "../lib/api.js" */
/** @import { Primitive } from "./wire.js" */

/** @typedef {{actor: Actor, part: Primitive, centre: Vec}} Piece One primitive, as one node shows it. Only a see-through one needs its centre. */

/** A primitive whose copies would add more vertices than this is instanced, not merged. */
const MOST_COPIED_VERTICES = 20_000;
/** Up to this many see-through pieces get a draw call each, so that they sort across materials. */
const MOST_SORTED_SINGLY = 96;

/** By location in the shader, with the value of a vertex that lacks it. */
const ATTRIBUTES = /** @type {const} */ ([
  { list: "positions", size: 3, absent: 0 },
  { list: "normals", size: 3, absent: 0 },
  { list: "colors", size: 4, absent: 1 },
  { list: "uvs", size: 2, absent: 0 },
  { list: "lightmap_uvs", size: 2, absent: 0 },
]);
const NODE_ATTRIBUTE = ATTRIBUTES.length;

/** @type {(material: Material) => boolean} */
export const isBlended = ({ blend }) => typeof blend === "string" && blend !== "opaque";

/** @param {Stage} stage */
export function batchesOf(stage) {
  const { materials } = stage.scene;
  /** @param {Primitive} part */
  const centre = (part) => {
    const bounds = isBlended(materials[part.material]) && stage.boundsOfPart(part);
    return bounds ? centreOf(bounds) : [0, 0, 0];
  };
  const pieces = stage.actors
    .flatMap((actor) => actor.parts.map((part) => ({ actor, part, centre: centre(part) })))
    .filter(({ part }) => part.indices.length > 0);
  /** @param {Piece} piece */
  const blends = ({ part }) => isBlended(materials[part.material]);
  const sortsSingly = pieces.filter(blends).length <= MOST_SORTED_SINGLY;
  const copies = Map.groupBy(pieces, ({ part }) => part);

  const alike = Map.groupBy(
    pieces,
    ({ actor, part }) => `${part.material} ${determinant(actor.world) < 0} ${actor.layers}`,
  );
  return [...alike.values()].flatMap((group) => {
    const batches = Map.groupBy(group, (piece) => {
      const { actor, part } = piece;
      if ((actor.weights && part.morphs.length > 0) || (sortsSingly && blends(piece))) return piece;
      const copied = ((copies.get(part)?.length ?? 1) - 1) * vertexCount(part);
      return copied > MOST_COPIED_VERTICES ? part : null;
    });
    const material = materials[group[0].part.material];
    return [...batches].map(
      ([key, members]) => new Batch(material, members, key === members[0].part),
    );
  });
}

/** Pieces that one call draws. Its buffers are made when it is first drawn. */
export class Batch {
  /** @type {{array: WebGLVertexArrayObject, positions: WebGLBuffer | null} | null} */
  #buffers = null;
  /** @type {Map<Piece, number>} Each stored piece's first vertex, in the order of drawing. */
  #firsts = new Map();
  #indexCount = 0;
  #morphedTo = "";
  /** @type {Batch | undefined} */
  #coarse;
  #pieces;
  #instanced;

  /** @param {Material} material @param {Piece[]} pieces @param {boolean} instanced */
  constructor(material, pieces, instanced) {
    this.material = material;
    this.#pieces = pieces;
    this.#instanced = instanced;
    /** Stands for them all in what they share: layers and handedness. */
    this.actor = pieces[0].actor;
    this.isMirrored = determinant(this.actor.world) < 0;
  }

  /** What to draw in its place from far off. @param {Coarsener} coarsener */
  coarse(coarsener) {
    if (this.#coarse) return this.#coarse;
    const parts = this.#pieces.map(({ actor, part }) => coarsener.coarsen(actor, part));
    const pieces = this.#pieces.map(({ actor, centre }, at) => ({
      actor,
      centre,
      part: parts[at],
    }));
    const isSame = this.#pieces.every(({ part }, at) => part === parts[at]);
    // Instances share one primitive, so they change together or not at all.
    const isMixed = this.#instanced && parts.some((part) => part !== parts[0]);
    return (this.#coarse = isSame || isMixed ? this : new Batch(this.material, pieces, false));
  }

  /**
   * Orders its pieces from far to near, and gives their mean distance.
   * @param {Gpu} gpu @param {Vec} eye
   */
  sortFrom(gpu, eye) {
    const ranked = this.#pieces.map((piece) => ({
      piece,
      far: distance(place(piece.actor.world, piece.centre), eye),
    }));
    ranked.sort((a, b) => b.far - a.far);
    if (!this.#instanced && ranked.some(({ piece }, index) => piece !== this.#pieces[index])) {
      this.#bind(gpu);
      this.#pieces = ranked.map(({ piece }) => piece);
      gpu.gl.bufferSubData(gpu.gl.ELEMENT_ARRAY_BUFFER, 0, this.#indices(this.#pieces));
    }
    return ranked.reduce((sum, { far }) => sum + far, 0) / ranked.length;
  }

  /** @param {Gpu} gpu */
  draw(gpu) {
    const { gl } = gpu;
    this.#morph(gl, this.#bind(gpu).positions);
    gl.drawElementsInstanced(
      gl.TRIANGLES,
      this.#indexCount,
      gl.UNSIGNED_INT,
      0,
      this.#instanced ? this.#pieces.length : 1,
    );
    gpu.drawCalls++;
  }

  /** @param {Gpu} gpu */
  #bind(gpu) {
    this.#buffers ??= this.#upload(gpu);
    gpu.gl.bindVertexArray(this.#buffers.array);
    return this.#buffers;
  }

  /** @param {Gpu} gpu */
  #upload(gpu) {
    const { gl } = gpu;
    const stored = this.#instanced ? this.#pieces.slice(0, 1) : this.#pieces;
    let vertices = 0;
    for (const piece of stored) {
      this.#firsts.set(piece, vertices);
      vertices += vertexCount(piece.part);
      this.#indexCount += piece.part.indices.length;
    }
    const array = gpu.vertexArray();
    /** @param {number} location @param {number} size @param {Float32Array} floats */
    const attach = (location, size, floats) => {
      const buffer = gpu.buffer(gl.ARRAY_BUFFER, floats);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
      return buffer;
    };
    const [positions] = ATTRIBUTES.map(({ list, size, absent }, location) => {
      if (stored.every(({ part }) => part[list].length === 0)) return null;
      const floats = new Float32Array(vertices * size);
      if (absent) floats.fill(absent);
      for (const [{ part }, first] of this.#firsts) floats.set(part[list], first * size);
      return attach(location, size, floats);
    });
    attach(NODE_ATTRIBUTE, 1, this.#nodeNumbers(vertices));
    gl.vertexAttribDivisor(NODE_ATTRIBUTE, Number(this.#instanced));
    gpu.buffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices(stored));
    return { array, positions };
  }

  /** @param {number} vertices */
  #nodeNumbers(vertices) {
    if (this.#instanced) return Float32Array.from(this.#pieces, ({ actor }) => actor.index);
    const numbers = new Float32Array(vertices);
    for (const [{ actor, part }, first] of this.#firsts)
      numbers.fill(actor.index, first, first + vertexCount(part));
    return numbers;
  }

  /** @param {Piece[]} pieces */
  #indices(pieces) {
    const indices = new Uint32Array(this.#indexCount);
    let end = 0;
    for (const piece of pieces) {
      const [own, first] = [piece.part.indices, this.#firsts.get(piece) ?? 0];
      for (let at = 0; at < own.length; at++) indices[end++] = first + own[at];
    }
    return indices;
  }

  /**
   * A mesh may have dozens of targets, of which one or two weigh anything: too many for attributes,
   * and little work here.
   * @param {WebGL2RenderingContext} gl @param {WebGLBuffer | null} buffer
   */
  #morph(gl, buffer) {
    const [{ actor, part }] = this.#pieces;
    if (!actor.weights || part.morphs.length === 0 || actor.weights.join() === this.#morphedTo)
      return;
    this.#morphedTo = actor.weights.join();
    const positions = part.positions.slice();
    for (const [target, moves] of part.morphs.entries()) {
      const weight = actor.weights[target];
      if (weight) for (let at = 0; at < moves.length; at++) positions[at] += weight * moves[at];
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, positions);
  }
}

/** Sets what a batch's vertices have for the attributes that it lacks. @param {WebGL2RenderingContext} gl */
export function setAbsentAttributes(gl) {
  ATTRIBUTES.forEach(({ absent }, location) =>
    gl.vertexAttrib4f(location, absent, absent, absent, absent),
  );
}
