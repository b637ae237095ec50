// Samples keyed animation.

import { clamp } from "./math.js";

/** @import { Channel, Scene } from "./wire.js" */

/** @typedef {{channel: Channel, seconds: number, looping: boolean}} Track */

/**
 * Every channel that has keys, with the length of its animation.
 * @param {Scene} scene
 * @returns {Track[]}
 */
export function tracksOf(scene) {
  return scene.animations.flatMap(({ channels, looping }) => {
    const keyed = channels.filter(({ times }) => times.length > 0);
    const seconds = keyed.reduce((most, { times }) => Math.max(most, times[times.length - 1]), 0);
    return keyed.map((channel) => ({ channel, seconds, looping }));
  });
}

/** @param {Track} track @param {number} clock Seconds since the level began to play. */
export function sample({ channel, seconds, looping }, clock) {
  const { times, values, property, interpolation } = channel;
  const time = looping && seconds > 0 ? clock % seconds : clock;
  const width = Math.floor(values.length / times.length);
  /** @param {number} key */
  const valueOf = (key) => Array.from(values.subarray(key * width, (key + 1) * width));

  const key = keyBefore(times, time);
  const span = times[key + 1] - times[key];
  if (interpolation === "step" || !(span > 0)) return valueOf(key);
  const part = clamp((time - times[key]) / span, 0, 1);
  return (property === "rotation" ? mixRotations : mix)(valueOf(key), valueOf(key + 1), part);
}

/** @param {Float32Array} times @param {number} time */
function keyBefore(times, time) {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** @param {number[]} from @param {number[]} to @param {number} part */
function mix(from, to, part) {
  return from.map((value, index) => value + (to[index] - value) * part);
}

/**
 * Turns evenly, the short way round.
 * @param {number[]} from @param {number[]} to @param {number} part
 */
function mixRotations(from, to, part) {
  const cosine = from.reduce((sum, value, index) => sum + value * to[index], 0);
  const angle = Math.acos(Math.min(Math.abs(cosine), 1));
  const [a, b] = [1 - part, part].map((share) =>
    angle < 1e-3 ? share : Math.sin(share * angle) / Math.sin(angle),
  );
  return from.map((value, index) => value * a + to[index] * (cosine < 0 ? -b : b));
}
