// A copy is set a little aside, in the same step, so that it is not hidden inside its original.

import { Part } from "../lib/part.js";
import { AXES, add, boundsOf, centreOf, clamp, distance, invert, place, tidy } from "./math.js";

/** @import { Intent } from "../lib/api.js" */
/** @import { Copying } from "../panels/field-tree.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Selection } from "./selection.js" */
/** @import { View } from "./view.js" */

/** @typedef {{axis: number, by: number}} Shift In the record's space. */

/** In game units. Something larger shows from behind its original all the same. */
const WIDEST_GAP = 500;
/** For what has no size, in the largest level. */
const POINT_GAP = 200;
/** Water has to stay in its unit. */
const BOX_GAP = 40;
const MOST_TRIES = 20;

/**
 * @param {View} view
 * @param {Editor} editor
 * @returns {(entry: Part) => Copying}
 */
export function copier(view, editor) {
  /** The latest original, and how many of its copies the scene lacks. */
  let unseen = { stage: view.stage.value, address: "", count: 0 };
  return (entry) => {
    const stage = view.stage.value;
    if (unseen.stage !== stage || unseen.address !== entry.address)
      unseen = { stage, address: entry.address, count: 0 };
    const shift = editor.latest && shiftFor(editor.latest, view, unseen.count++);
    const select = editor.expect(Math.abs(shift?.by ?? Infinity));
    return {
      edits: async () => (shift ? shifting(entry, shift) : []),
      onCopied: (address) => select(entry.reading.path, address),
    };
  };
}

/**
 * Across its narrow side and towards the middle, to the first place that is free.
 * @param {Selection} selection @param {View} view @param {number} skipped Free places to pass over.
 * @returns {Shift}
 */
function shiftFor({ stage, actor, members }, { camera }, skipped) {
  // A patch would lie in its neighbour.
  if (members.length === 0) return { axis: camera.up.indexOf(1), by: POINT_GAP * (1 + skipped) };
  const inward = invert(actor.space);
  /** @param {typeof actor} thing */
  const boxOf = (thing) => {
    const points = thing.family.flatMap((part) => stage.hullOf(part));
    const own = points.length > 0 ? points : [thing.position];
    return boundsOf(own.flatMap((point) => place(inward, point))) ?? { min: AXES[0], max: AXES[0] };
  };
  const box = boxOf(actor);
  const [middle, size] = [centreOf(box), add(box.max, box.min, -1)];
  const [axis] = [0, 1, 2].filter((it) => camera.up[it] === 0).sort((a, b) => size[a] - size[b]);
  const gap =
    actor.content.type === "box"
      ? BOX_GAP
      : Math.ceil(
          clamp(1.25 * size[axis], Math.min(camera.levelSize / 100, POINT_GAP), WIDEST_GAP),
        );
  const others = (actor.parent?.children ?? stage.actors)
    .filter(({ node, root, index }) => node.layer === actor.node.layer && root.index === index)
    .map((other) => centreOf(boxOf(other)));
  const ways = Array.from(
    { length: MOST_TRIES },
    (_, at) => (at + 1) * (middle[axis] > 0 ? -gap : gap),
  );
  const isFree = (/** @type {number} */ by) =>
    others.every((other) => distance(other, add(middle, AXES[axis], by)) > gap / 2);
  return { axis, by: ways.filter(isFree)[skipped] ?? ways[0] };
}

/**
 * The edits that move the copy which is about to be added to the end of an entry's list.
 * @param {Part} original @param {Shift} shift
 * @returns {Promise<Intent[]>}
 */
async function shifting({ reading: { path }, address }, { axis, by }) {
  const entry = await Part.read(path, address);
  const name = "xyz"[axis];
  const places = ["position", `${name}1`, `${name}2`, "points", "control_points"].filter(
    (key) => entry.value?.[key] !== undefined,
  );
  if (places.length === 0) return [];
  const list = await Part.read(path, address.replace(/\.[^.]+$/, ""));
  const moved = (/** @type {number} */ value) => tidy(value + by);
  /** @param {string} key @returns {Promise<Intent>} */
  const shiftOf = async (key) => {
    const part = entry.at(key);
    const { value } = part.value.$folded ? await Part.read(path, part.address) : part;
    /** @type {(step: string, set: unknown) => Intent} */
    const setting = (step, set) => ({
      field: `${list.address}.${list.value.length}.${step}`,
      action: { set },
      // Should another entry have taken that place by then, this clashes.
      was: null,
    });
    if (key === "position") return setting(`${key}.${axis}`, moved(value[axis]));
    if (!Array.isArray(value)) return setting(key, moved(value));
    return setting(
      key,
      value.map((point) => point.with(axis, moved(point[axis]))),
    );
  };
  return Promise.all(places.map(shiftOf));
}
