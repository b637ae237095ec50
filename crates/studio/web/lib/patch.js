// Redrawing a part of the page in place, so that a control that is in use stays the same element.

import { leave, nodesOf, takeListeners } from "./dom.js";
import { released } from "./presses.js";

/** @import { Child } from "./dom.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * Controls that show the user's value and not the drawn one, until they are drawn from this
 * revision of the files or a later one.
 * @type {WeakMap<Control, number>}
 */
const held = new WeakMap();

/**
 * Makes what `element` holds look and act like `children`, which are used up as patterns. So a
 * listener finds its element by `event.currentTarget`, and nothing that redraws itself may be among
 * them. Give whatever stands for a record, and any row around it, a `data-key`.
 *
 * While a control is pressed it waits, as a click needs the control to stay where it is.
 * @param {Element} element
 * @param {Child[]} children
 * @returns {Promise<void>} Resolves once the page shows them.
 */
export async function patch(element, ...children) {
  const wait = released();
  if (wait) await wait;
  patchChildren(element, nodesOf(children));
}

/**
 * Keeps redraws from changing a control's value until they are from `revision` or later. The
 * control says which revision it was drawn from in `data-revision`.
 * @param {Control} control
 * @param {number} revision `Infinity` until further notice, or 0 to let go now.
 */
export function hold(control, revision) {
  held.set(control, revision);
  showDrawnValue(control);
}

/** @param {Control} control */
export const isHeld = (control) => held.has(control);

/** @param {Control} control */
function showDrawnValue(control) {
  if ((held.get(control) ?? 0) > Number(control.dataset.revision ?? 0)) return;
  held.delete(control);
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = Math.max(
      0,
      [...control.options].findIndex((option) => option.defaultSelected),
    );
  } else if (control.type === "checkbox") {
    control.checked = control.defaultChecked;
  } else if (control.value !== control.defaultValue) {
    control.value = control.defaultValue;
  }
}

/** What a node is matched by. Those without a key go by their order. @param {Node} node */
const kindOf = (node) =>
  node instanceof Element
    ? `${node.tagName} ${node.getAttribute("type")} ${node.getAttribute("data-key") ?? `.${node.classList[0]}`}`
    : node.nodeName;

/**
 * @param {Element} element
 * @param {Node[]} patterns
 */
function patchChildren(element, patterns) {
  const spare = Map.groupBy(element.childNodes, kindOf);
  const wanted = patterns.map((pattern) => {
    const old = spare.get(kindOf(pattern))?.shift();
    if (old) patchNode(old, pattern);
    return old ?? pattern;
  });
  for (const old of [...spare.values()].flat()) {
    leave(old);
    old.remove();
  }
  /** @type {Node | null} */
  let next = element.firstChild;
  for (const node of wanted) {
    // Moving an element takes the focus from it, so the others move round it.
    const stays = node === next || (node.isConnected && node.contains(document.activeElement));
    if (stays) next = node.nextSibling;
    else element.insertBefore(node, next);
  }
}

/**
 * @param {Node} old
 * @param {Node} pattern
 */
function patchNode(old, pattern) {
  if (!(old instanceof Element && pattern instanceof Element)) {
    if (old.nodeValue !== pattern.nodeValue) old.nodeValue = pattern.nodeValue;
    return;
  }
  const chosen = old instanceof HTMLSelectElement && old.value;
  patchAttributes(old, pattern);
  takeListeners(old, pattern);
  patchChildren(old, [...pattern.childNodes]);
  if (old instanceof HTMLSelectElement && chosen !== false) old.value = chosen;
  if (old instanceof HTMLInputElement || old instanceof HTMLSelectElement) showDrawnValue(old);
}

/**
 * @param {Element} old
 * @param {Element} pattern
 */
function patchAttributes(old, pattern) {
  for (const name of old.getAttributeNames()) {
    if (!pattern.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of pattern.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy forbids styles as attributes.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
}
