// The state that lives in the address's fragment, so that reload, Back and bookmarks work.

import { Cell } from "./cell.js";

/** @typedef {Record<string, string | null>} Changes A `null` or empty value takes its key out. */

/** @type {Map<string, Cell<string | null>>} */
const cells = new Map();

const current = () => new URLSearchParams(location.hash.slice(1));

/**
 * One key of the address, to read and watch. Change it with {@link go} or {@link amend}.
 * @param {string} key
 */
export function param(key) {
  const cell = cells.get(key) ?? new Cell(current().get(key));
  cells.set(key, cell);
  return cell;
}

/** Changes some keys, as a step that Back undoes. @param {Changes} changes */
export const go = (changes) => write("pushState", link(changes, current()));

/** Changes some keys with no new step in the history. @param {Changes} changes */
export const amend = (changes) => write("replaceState", link(changes, current()));

/** Goes to a place that has only these keys, and the lasting ones. @param {Changes} place */
export const visit = (place) => write("pushState", link({ ...lastingChoices(), ...place }));

/** @type {Set<string>} */
const lasting = new Set();

/** Makes some keys go along to any other place, as they are the user's and not the place's. @param {string[]} keys */
export const makeLasting = (keys) => keys.forEach((key) => lasting.add(key));

const lastingChoices = () => Object.fromEntries([...current()].filter(([key]) => lasting.has(key)));

/** A link is made before the choices that it should carry. @param {MouseEvent} event */
function followLink(event) {
  const anchor = event.target instanceof Element && event.target.closest("a[href^='#']");
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!(anchor instanceof HTMLAnchorElement && isPlain)) return;
  if (Object.keys(lastingChoices()).length === 0) return;
  event.preventDefault();
  visit(Object.fromEntries(new URLSearchParams(anchor.hash.slice(1))));
}

/**
 * The `href` of a place.
 * @param {Changes} changes
 * @param {URLSearchParams} params What to start from.
 */
export function link(changes, params = new URLSearchParams()) {
  for (const [key, value] of Object.entries(changes)) {
    if (value) params.set(key, value);
    else params.delete(key);
  }
  return `#${String(params).replace(/%(2F|3A|2C|40)/g, decodeURIComponent)}`;
}

/**
 * @param {"pushState" | "replaceState"} method
 * @param {string} hash
 */
function write(method, hash) {
  if (hash !== (location.hash || "#")) history[method](null, "", hash);
  read();
}

function read() {
  const params = current();
  const token = params.get("token");
  if (token) {
    // Out of the address, the token stays out of screenshots and shared links.
    localStorage.setItem("token", token);
    history.replaceState(null, "", link({ token: null }, params));
  }
  for (const [key, cell] of cells) cell.value = params.get(key);
}

addEventListener("click", followLink);
addEventListener("hashchange", read);
read();

/** The secret of the run that this page was opened on. Its ids and revisions mean nothing to another. */
export const token = localStorage.getItem("token");

/** Whether this tab or another has since been given the address of a new run. */
export const hasNewToken = () => localStorage.getItem("token") !== token;
