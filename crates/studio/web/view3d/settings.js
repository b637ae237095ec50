// The view's keys in the address.

import { amend, param } from "../lib/address.js";
import { Cell } from "../lib/cell.js";

/** Layers that differ from their defaults, such as `routes,-sky`. */
const ownChoices = param("layers");
/** A floor's map has its overlays here, and its carry paths are a layer of the view too. */
const overlays = param("show");
const [PATHS_LAYER, PATHS_OVERLAY] = ["carry_paths", "paths"];
/** Changes whenever a layer is shown or hidden. */
export const layerChoices = new Cell(0);
for (const cell of [ownChoices, overlays]) cell.onChange(() => layerChoices.value++);
/** `surface`, to colour a course by its surface types. */
export const colouring = param("colour");
/** `fly`; the camera orbits otherwise. */
export const cameraMode = param("move");

/** @param {Cell<string | null>} cell */
const listIn = (cell) => cell.value?.split(",") ?? [];
const choices = () => listIn(ownChoices);

/** Whether the user has shown or hidden a layer, if either. @param {string} name */
export function layerChoice(name) {
  if (name === PATHS_LAYER) return listIn(overlays).includes(PATHS_OVERLAY);
  if (choices().includes(name)) return true;
  return choices().includes(`-${name}`) ? false : undefined;
}

/** @param {{name: string, visible: boolean}} layer */
export const isShown = (layer) => layerChoice(layer.name) ?? layer.visible;

/** @param {{name: string, visible: boolean}} layer @param {boolean} shown */
export function showLayer({ name, visible }, shown) {
  if (name === PATHS_LAYER) {
    const others = listIn(overlays).filter((overlay) => overlay !== PATHS_OVERLAY);
    return amend({ show: [...others, ...(shown ? [PATHS_OVERLAY] : [])].join() });
  }
  const others = choices().filter((choice) => choice !== name && choice !== `-${name}`);
  const own = shown === visible ? [] : [shown ? name : `-${name}`];
  amend({ layers: [...others, ...own].join() });
}

/** @param {string} mode */
export const setCameraMode = (mode) => amend({ move: mode === "fly" ? mode : null });
