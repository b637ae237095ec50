// Seeds as they are typed, shown and kept in the address.

import { go, param } from "../lib/address.js";

export const SEED_COUNT = 2 ** 31;

/** Eight hexadecimal digits, less the top bit, which the game ignores. @param {number} seed */
export const digits = (seed) =>
  (seed & (SEED_COUNT - 1)).toString(16).toUpperCase().padStart(8, "0");

/** @param {string} text */
export function parseSeed(text) {
  const found = /^(?:0x)?([0-9a-f]{1,8})$/i.exec(text.trim());
  return found ? parseInt(found[1], 16) % SEED_COUNT : null;
}

export const currentSeed = () => parseSeed(param("seed").value ?? "0") ?? 0;

export const randomSeed = () => Math.floor(Math.random() * SEED_COUNT);

/** @param {number} seed */
export const openSeed = (seed) => go({ seed: digits(seed) });
