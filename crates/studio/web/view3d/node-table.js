// What differs from node to node, in a texture that the vertex shader reads. Since a vertex carries
// only its node's number, any nodes can share a draw call and still move, light and tint separately.

import { length, normalize, scale, turn } from "./math.js";
import { NODES_PER_ROW, NODE_TEXELS } from "./shaders.js";

/** @import { Gpu } from "./gpu.js" */
/** @import { Vec } from "./math.js" */
/** @import { Actor } from "./stage.js" */

/** Where a node's fields start, in floats: three rows of its transform come first. */
const [TINT, AMBIENT, LIGHTS] = [12, 16, 20];
const MOST_LIGHTS = 3;

export class NodeTable {
  #gl;
  #texture;
  #rows;
  #floats;
  #stale = true;

  /** @param {Gpu} gpu @param {number} count */
  constructor(gpu, count) {
    const { gl } = gpu;
    this.#gl = gl;
    this.#rows = Math.max(1, Math.ceil(count / NODES_PER_ROW));
    this.#floats = new Float32Array(this.#rows * NODES_PER_ROW * NODE_TEXELS * 4);
    this.#texture = gpu.texture();
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, NODES_PER_ROW * NODE_TEXELS, this.#rows);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  /** @param {Actor} actor @param {number} field @param {number[]} values */
  #set(actor, field, values) {
    const first = actor.index * NODE_TEXELS * 4 + field;
    for (let at = 0; at < values.length; at++) this.#floats[first + at] = values[at];
    this.#stale = true;
  }

  /** @param {Actor} actor @param {Vec} position Where to draw it, if not where it is. */
  place(actor, position = actor.position) {
    const { world, litBy, parts } = actor;
    if (parts.length === 0) return;
    for (let row = 0; row < 3; row++)
      this.#set(actor, 4 * row, [world[row], world[row + 4], world[row + 8], position[row]]);
    if (!litBy?.node.lighting) return;
    const { ambient, lights } = litBy.node.lighting;
    this.#set(actor, AMBIENT, [ambient[0], ambient[1], ambient[2], 1]);
    lights.slice(0, MOST_LIGHTS).forEach(([towards, color], index) => {
      const turned = scale(normalize(turn(litBy.world, towards)), length(towards));
      this.#set(actor, LIGHTS + 8 * index, turned);
      this.#set(actor, LIGHTS + 8 * index + 4, color);
    });
  }

  /** @param {Actor} actor @param {Vec} tint A colour, and how much of the actor's own it replaces. */
  tint(actor, tint) {
    this.#set(actor, TINT, tint);
  }

  /** @param {number} unit */
  bind(unit) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    if (!this.#stale) return;
    const width = NODES_PER_ROW * NODE_TEXELS;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, this.#rows, gl.RGBA, gl.FLOAT, this.#floats);
    this.#stale = false;
  }
}
