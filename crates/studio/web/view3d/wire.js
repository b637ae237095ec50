// Reads a scene as the library's `api/wire.rs` writes it. Long lists stay views of the one buffer.

/** @import { Outline, Origin, WireChannel, WirePrimitive, WireTexture } from "../lib/api.js" */

/**
 * A type with some of its fields replaced.
 * @template Type, Fields
 * @typedef {Omit<Type, keyof Fields> & Fields} With
 */

/** @typedef {Record<typeof VERTEX_LISTS[number], Float32Array>} VertexLists */
/** @typedef {With<WirePrimitive, VertexLists & {indices: Uint32Array, morphs: Float32Array[]}>} Primitive */
/** @typedef {With<WireTexture, {pixels: Uint8Array}>} Texture */
/** @typedef {With<WireChannel, {times: Float32Array, values: Float32Array}>} Channel */
/** @typedef {With<Outline["animations"][number], {channels: Channel[]}>} Animation */
/** @typedef {With<Outline, {meshes: Primitive[][], textures: Texture[], animations: Animation[]}>} Scene */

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
