// The view's keys in the address.

import { amend, param } from "../lib/address.js";

/** Layers that differ from their defaults, such as `routes,-sky`. */
export const layerChoices = param("layers");
/** `surface`, to colour a course by its surface types. */
export const colouring = param("colour");
/** `fly`; the camera orbits otherwise. */
export const cameraMode = param("move");

const choices = () => layerChoices.value?.split(",") ?? [];

/** Whether the user has shown or hidden a layer, if either. @param {string} name */
export function layerChoice(name) {
  if (choices().includes(name)) return true;
  return choices().includes(`-${name}`) ? false : undefined;
}

/** @param {{name: string, visible: boolean}} layer */
export const isShown = (layer) => layerChoice(layer.name) ?? layer.visible;

/** @param {{name: string, visible: boolean}} layer @param {boolean} shown */
export function showLayer({ name, visible }, shown) {
  const others = choices().filter((choice) => choice !== name && choice !== `-${name}`);
  const own = shown === visible ? [] : [shown ? name : `-${name}`];
  amend({ layers: [...others, ...own].join() });
}

/** @param {string} mode */
export const setCameraMode = (mode) => amend({ move: mode === "fly" ? mode : null });
