// Draws a stage's meshes.

import { batchesOf, isBlended, setAbsentAttributes } from "./batch.js";
import { Coarsener } from "./coarse.js";
import { NodeTable } from "./node-table.js";

/** @import { Batch } from "./batch.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Gpu, Program } from "./gpu.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Material } from "../lib/api.js" */

/** Texture units. */
const [PICTURE, LIGHTMAP, NODES] = [0, 1, 2];
/** Ranges of alpha that a pass draws. */
const ANY = 1e9;
const [FAINTEST, SOLID] = [0.004, 0.98];

export class Surfaces {
  #gpu;
  #program;
  #stage;
  #batches;
  #followers;
  #coarsener;
  /** @type {Set<Material>} */
  #partlySolid;

  /** @param {Gpu} gpu @param {Program} program @param {Stage} stage @param {number} levelSize */
  constructor(gpu, program, stage, levelSize) {
    this.#gpu = gpu;
    this.#program = program;
    this.#stage = stage;
    this.#batches = batchesOf(stage);
    this.#coarsener = stage.isLarge ? new Coarsener(stage, levelSize) : null;
    this.#followers = stage.actors.filter(({ node }) => node.extras.follows_camera);
    this.#partlySolid = new Set(
      stage.scene.materials.filter((material) => this.#isPartlySolid(material)),
    );
    this.nodes = new NodeTable(gpu, stage.actors.length);
    for (const actor of stage.actors) this.nodes.place(actor);
  }

  /**
   * Games blend much that is solid but for its edges, such as leaves and fences. Drawing the solid
   * part first, with depth, leaves sorting only the edges to get wrong.
   * @param {Material} material
   */
  #isPartlySolid({ blend, color, texture }) {
    if (blend !== "alpha" || color[3] < SOLID) return false;
    const pixels = texture === null ? null : this.#stage.scene.textures[texture].pixels;
    return pixels?.some((value, at) => at % 4 === 3 && value >= 255 * SOLID) ?? true;
  }

  /** @param {Camera} camera */
  draw(camera) {
    const { gl } = this.#gpu;
    const { eye, matrix, sun } = camera;
    for (const actor of this.#stage.moving) this.nodes.place(actor);
    for (const actor of this.#followers) this.nodes.place(actor, eye);
    this.nodes.bind(NODES);
    this.#program.use({ camera: matrix, eye, sun });
    gl.uniform1i(this.#program.at("picture"), PICTURE);
    gl.uniform1i(this.#program.at("lightmap"), LIGHTMAP);
    gl.uniform1i(this.#program.at("nodes"), NODES);
    setAbsentAttributes(gl);

    const far = this.#coarsener?.suits(camera) && this.#coarsener;
    for (const isBackground of [true, false]) {
      const batches = this.#batches
        .filter(({ actor }) => actor.shown && actor.isBackground === isBackground)
        .map((batch) => (far ? batch.coarse(far) : batch));
      gl.depthMask(true);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      this.#drawSolid(batches);
      this.#drawBlended(batches, eye);
    }
  }

  /** @param {Batch[]} batches */
  #drawSolid(batches) {
    this.#gpu.gl.disable(this.#gpu.gl.BLEND);
    for (const batch of batches) {
      const { blend } = batch.material;
      if (blend === "opaque") this.#drawBatch(batch, [-ANY, ANY]);
      else if (typeof blend === "object") this.#drawBatch(batch, [blend.cutout, ANY]);
      else if (this.#partlySolid.has(batch.material)) this.#drawBatch(batch, [SOLID, ANY]);
    }
  }

  /** @param {Batch[]} batches @param {number[]} eye */
  #drawBlended(batches, eye) {
    const { gl } = this.#gpu;
    const blended = batches.filter(({ material }) => isBlended(material));
    const ranked = blended.map((batch) => ({ batch, far: batch.sortFrom(this.#gpu, eye) }));
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    // Shadows and tinted collision lie exactly on other surfaces.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(-1, -2);
    for (const { batch } of ranked.sort((a, b) => b.far - a.far)) {
      const { blend } = batch.material;
      gl.blendEquation(blend === "subtract" ? gl.FUNC_REVERSE_SUBTRACT : gl.FUNC_ADD);
      gl.blendFunc(gl.SRC_ALPHA, blend === "alpha" ? gl.ONE_MINUS_SRC_ALPHA : gl.ONE);
      this.#drawBatch(batch, [FAINTEST, this.#partlySolid.has(batch.material) ? SOLID : ANY]);
    }
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  /** @param {Batch} batch @param {number[]} alphaRange */
  #drawBatch(batch, alphaRange) {
    const gpu = this.#gpu;
    const { gl } = gpu;
    const { scene, clock } = this.#stage;
    const { color, texture, lightmap, scroll, unlit, double_sided } = batch.material;
    if (texture !== null) gpu.bind(PICTURE, scene.textures[texture]);
    if (lightmap !== null) gpu.bind(LIGHTMAP, scene.textures[lightmap], false);
    if (double_sided) gl.disable(gl.CULL_FACE);
    else gl.enable(gl.CULL_FACE);
    gl.frontFace(batch.isMirrored ? gl.CW : gl.CCW);
    this.#program.use({
      paint: color,
      // Two repeats, since a mirrored texture takes two to come round.
      scroll: scroll.map((speed) => (speed * clock) % 2),
      lit: Number(!unlit),
      hasMaps: [Number(texture !== null), Number(lightmap !== null)],
      alphaRange,
    });
    batch.draw(gpu);
  }
}
