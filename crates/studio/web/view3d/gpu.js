// The little that is shared of talking to WebGL.

/** @import { Texture } from "./wire.js" */

/** Shaders that are linked together, with their uniforms found by name. */
export class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();
  #gl;

  /** @param {WebGL2RenderingContext} gl @param {{vertex: string, fragment: string}} source */
  constructor(gl, { vertex, fragment }) {
    this.#gl = gl;
    this.handle = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, index) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(
        shader,
        `#version 300 es\nprecision highp float;\n${index ? fragment : vertex}`,
      );
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return shader;
    });
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = [
        gl.getProgramInfoLog(this.handle),
        ...shaders.map((shader) => gl.getShaderInfoLog(shader)),
      ];
      throw new Error(`The graphics driver refused a shader: ${logs.join(" ")}`);
    }
  }

  /** @param {string} name */
  at(name) {
    if (!this.#uniforms.has(name))
      this.#uniforms.set(name, this.#gl.getUniformLocation(this.handle, name));
    return this.#uniforms.get(name) ?? null;
  }

  /**
   * Makes it current and sets uniforms, each of which is a float, a vector or a 4×4 matrix.
   * @param {Record<string, number | number[]>} uniforms
   */
  use(uniforms) {
    const gl = this.#gl;
    gl.useProgram(this.handle);
    for (const [name, value] of Object.entries(uniforms)) {
      const at = this.at(name);
      if (typeof value === "number") gl.uniform1f(at, value);
      else if (value.length === 2) gl.uniform2fv(at, value);
      else if (value.length === 3) gl.uniform3fv(at, value);
      else if (value.length === 4) gl.uniform4fv(at, value);
      else gl.uniformMatrix4fv(at, false, value);
    }
  }
}

/** One scene's share of the GPU: it remembers what it made, so that all can be freed together. */
export class Gpu {
  /** Draw calls since this was last set to 0. */
  drawCalls = 0;
  /** @type {(() => void)[]} */
  #frees = [];
  /** @type {Map<Texture, WebGLTexture>} */
  #pictures = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
  }

  /** Makes and binds a buffer. @param {number} target @param {ArrayBufferView} data */
  buffer(target, data) {
    const { gl } = this;
    const buffer = gl.createBuffer();
    this.#frees.push(() => gl.deleteBuffer(buffer));
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, gl.STATIC_DRAW);
    return buffer;
  }

  /** Makes and binds a vertex array. */
  vertexArray() {
    const array = this.gl.createVertexArray();
    this.#frees.push(() => this.gl.deleteVertexArray(array));
    this.gl.bindVertexArray(array);
    return array;
  }

  /** Makes and binds an empty texture. */
  texture() {
    const texture = this.gl.createTexture();
    this.#frees.push(() => this.gl.deleteTexture(texture));
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    return texture;
  }

  /**
   * Binds one of the scene's pictures, which is uploaded when first needed.
   * @param {number} unit @param {Texture} picture
   * @param {boolean} mipmapped Not for an atlas, whose tiles would run together.
   */
  bind(unit, picture, mipmapped = true) {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    const known = this.#pictures.get(picture);
    if (known) return gl.bindTexture(gl.TEXTURE_2D, known);

    this.#pictures.set(picture, this.texture());
    const { width, height, pixels, wrap } = picture;
    const wraps = { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT };
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wraps[wrap[0]]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wraps[wrap[1]]);
    gl.texParameteri(
      gl.TEXTURE_2D,
      gl.TEXTURE_MIN_FILTER,
      mipmapped ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR,
    );
    if (!mipmapped) return;
    gl.generateMipmap(gl.TEXTURE_2D);
    const sharper = gl.getExtension("EXT_texture_filter_anisotropic");
    if (sharper) gl.texParameterf(gl.TEXTURE_2D, sharper.TEXTURE_MAX_ANISOTROPY_EXT, 4);
  }

  free() {
    for (const free of this.#frees.splice(0)) free();
  }
}
