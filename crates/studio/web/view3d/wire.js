// Reads a scene as `src/scenes/wire.rs` writes it. Long lists stay views of the one buffer.

/** @import { Vec, Matrix } from "./math.js" */

/** @typedef {{file: string, field: string}} Origin A record, in the terms of `get` and `set`. */
/** @typedef {Record<string, any>} Extras */
/** @typedef {{translation: Vec, rotation: Vec, scale: Vec}} Parts */
/**
 * @typedef {{type: "group"}
 *   | {type: "mesh", mesh: number}
 *   | {type: "curve", points: Vec[], color: Vec}
 *   | {type: "box", min: Vec, max: Vec}
 *   | {type: "light", color: Vec}
 *   | {type: "camera", fov_y: number, aspect: number}
 *   | {type: "marker", kind: string, color: Vec, radius: number, icon: number | null, mesh: number | null}
 * } Content
 */
/**
 * @typedef {object} SceneNode
 * @property {string} name
 * @property {number} layer
 * @property {number | null} parent
 * @property {Parts | {matrix: Matrix}} transform
 * @property {Content} content
 * @property {Origin | null} origin
 * @property {{ambient: Vec, lights: Vec[][]} | null} lighting
 * @property {Extras} extras
 */
/**
 * @typedef {object} Primitive
 * @property {number} material
 * @property {Uint32Array} indices
 * @property {Float32Array} positions
 * @property {Float32Array} normals
 * @property {Float32Array} colors
 * @property {Float32Array} uvs
 * @property {Float32Array} lightmap_uvs
 * @property {Float32Array[]} morphs
 * @property {Extras} extras
 */
/**
 * @typedef {object} Material
 * @property {Vec} color
 * @property {number | null} texture
 * @property {number | null} lightmap
 * @property {"opaque" | "alpha" | "add" | "subtract" | {cutout: number}} blend
 * @property {boolean} double_sided
 * @property {boolean} unlit
 * @property {Vec} scroll
 */
/** @typedef {"clamp" | "repeat" | "mirror"} Wrap */
/** @typedef {{width: number, height: number, wrap: Wrap[], pixels: Uint8Array}} Texture */
/**
 * @typedef {object} Channel
 * @property {number} node
 * @property {"translation" | "rotation" | "scale" | "weights"} property
 * @property {"step" | "linear"} interpolation
 * @property {Float32Array} times
 * @property {Float32Array} values
 */
/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {"y" | "z"} up
 * @property {Extras} extras
 * @property {{name: string, visible: boolean}[]} layers
 * @property {SceneNode[]} nodes
 * @property {Primitive[][]} meshes
 * @property {Material[]} materials
 * @property {Texture[]} textures
 * @property {{looping: boolean, channels: Channel[]}[]} animations
 * @property {{path: string, line?: number, message: string}[]} warnings
 */

export const VERTEX_LISTS = /** @type {const} */ ([
  "positions",
  "normals",
  "colors",
  "uvs",
  "lightmap_uvs",
]);

/**
 * @param {ArrayBuffer} message
 * @returns {Scene}
 */
export function decode(message) {
  const length = new DataView(message).getUint32(0, true);
  const scene = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length)));
  const bulk = 4 + length;
  /** @param {number[]} span */
  const floats = ([first, count]) => new Float32Array(message, bulk + 4 * first, count);

  for (const part of scene.meshes.flat()) {
    for (const list of VERTEX_LISTS) part[list] = floats(part[list]);
    part.indices = new Uint32Array(message, bulk + 4 * part.indices[0], part.indices[1]);
    part.morphs = part.morphs.map(floats);
  }
  for (const texture of scene.textures) {
    texture.pixels = new Uint8Array(message, bulk + 4 * texture.pixels[0], 4 * texture.pixels[1]);
  }
  for (const animation of scene.animations) {
    for (const channel of animation.channels) {
      channel.times = floats(channel.times);
      channel.values = floats(channel.values);
    }
  }
  return scene;
}

/** @type {(part: Primitive) => number} */
export const vertexCount = (part) => part.positions.length / 3;

/** @type {(a: Origin | null, b: Origin | null) => boolean} */
export const sameOrigin = (a, b) =>
  a !== null && b !== null && a.file === b.file && a.field === b.field;
