// Draws guides: each line or sprite is one instance of a quad that its shader spreads out.

/** @import { Gpu, Program } from "./gpu.js" */
/** @import { Guides } from "./guides.js" */
/** @import { Texture } from "./wire.js" */

/** The sizes of an instance's attributes, in the order of the shaders. */
const LINE_LAYOUT = [3, 3, 4, 1];
const SPRITE_LAYOUT = [3, 4, 2];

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
      gl.vertexAttribDivisor(location, 1);
      offset += 4 * size;
    });
  }

  /** @param {number[][]} instances */
  fill(instances) {
    const { gl } = this.#gpu;
    this.#count = instances.length;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(instances.flat()), gl.DYNAMIC_DRAW);
  }

  draw() {
    if (this.#count === 0) return;
    const { gl } = this.#gpu;
    gl.bindVertexArray(this.#array);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.#count);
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
    this.#lines.fill(lines.map(({ from, to, color, width }) => [...from, ...to, ...color, width]));
    const byIcon = Map.groupBy(sprites, ({ icon }) => icon);
    for (const icon of byIcon.keys()) {
      if (!this.#sprites.has(icon)) this.#sprites.set(icon, new Quads(this.#gpu, SPRITE_LAYOUT));
    }
    for (const [icon, quads] of this.#sprites) {
      quads.fill(
        (byIcon.get(icon) ?? []).map(({ at, color, sizes }) => [...at, ...color, ...sizes]),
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
