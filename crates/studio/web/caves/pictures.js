// The maps that come with a sweep, as images.

/** @import { FloorMap } from "../lib/api.js" */

/** Each one's address is long to work out. @type {WeakMap<FloorMap, string>} */
const addresses = new WeakMap();

/** The `src` of a map. @param {FloorMap} map */
export function pictureOf(map) {
  const src = addresses.get(map) ?? `data:image/svg+xml,${encodeURIComponent(map.svg)}`;
  addresses.set(map, src);
  return src;
}
