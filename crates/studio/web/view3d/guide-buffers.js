// Draws guides: each line or sprite is six like vertices that its shader spreads into a quad.
// Instances would take less memory, but a software renderer pays for each as for a draw call.

/** @import { Gpu, Program } from "./gpu.js" */
/** @import { Guides } from "./guides.js" */
/** @import { Texture } from "./wire.js" */

/** The sizes of a vertex's attributes, in the order of the shaders. */
const LINE_LAYOUT = [3, 3, 4, 1];
const SPRITE_LAYOUT = [3, 4, 2, 1];
const VERTICES = 6;

class Quads {
  #count = 0;
  #gpu;
  #array;
  #buffer;

  /** @param {Gpu} gpu @param {number[]} layout */
  constructor(gpu, layout) {
    const { gl } = gpu;
    this.#gpu = gpu;
    this.#array = gpu.vertexArray();
    this.#buffer = gpu.buffer(gl.ARRAY_BUFFER, new Float32Array());
    const stride = 4 * layout.reduce((sum, size) => sum + size);
    let offset = 0;
    layout.forEach((size, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, offset);
      offset += 4 * size;
    });
  }

  /** @param {number[][]} quads */
  fill(quads) {
    const { gl } = this.#gpu;
    this.#count = VERTICES * quads.length;
    const size = quads[0]?.length ?? 0;
    const floats = new Float32Array(this.#count * size);
    for (let vertex = 0; vertex < this.#count; vertex++) {
      const values = quads[Math.floor(vertex / VERTICES)];
      for (let at = 0; at < size; at++) floats[vertex * size + at] = values[at];
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, floats, gl.DYNAMIC_DRAW);
  }

  draw() {
    if (this.#count === 0) return;
    const { gl } = this.#gpu;
    gl.bindVertexArray(this.#array);
    gl.drawArrays(gl.TRIANGLES, 0, this.#count);
    this.#gpu.drawCalls++;
  }
}

export class GuideBuffers {
  /** @type {Map<number | null, Quads>} By icon. */
  #sprites = new Map();
  #gpu;
  #textures;
  #lines;

  /** @param {Gpu} gpu @param {Texture[]} textures */
  constructor(gpu, textures) {
    this.#gpu = gpu;
    this.#textures = textures;
    this.#lines = new Quads(gpu, LINE_LAYOUT);
  }

  /** @param {Guides} guides */
  fill({ lines, sprites }) {
    this.#lines.fill(lines.map(({ from, to, color, width }) => from.concat(to, color, width)));
    const byIcon = Map.groupBy(sprites, ({ icon }) => icon);
    for (const icon of byIcon.keys()) {
      if (!this.#sprites.has(icon)) this.#sprites.set(icon, new Quads(this.#gpu, SPRITE_LAYOUT));
    }
    for (const [icon, quads] of this.#sprites) {
      quads.fill(
        (byIcon.get(icon) ?? []).map(({ at, color, sizes, pin }) => at.concat(color, sizes, pin)),
      );
    }
  }

  /** @param {{line: Program, sprite: Program}} programs @param {Record<string, number | number[]>} uniforms */
  draw({ line, sprite }, uniforms) {
    line.use(uniforms);
    this.#lines.draw();
    sprite.use(uniforms);
    for (const [icon, quads] of this.#sprites) {
      if (icon !== null) this.#gpu.bind(0, this.#textures[icon]);
      sprite.use({ hasPicture: Number(icon !== null) });
      quads.draw();
    }
  }
}
