// Building elements. Strings always become text, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/**
 * Makes an element: `h("button", { class: "primary", onclick: save }, "Save")`.
 * A function is a listener, `style` is an object, and `false`, `null` and `undefined` are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * Like {@link h}, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * Replaces what an element holds. For what is drawn again and again, use `patch`.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  leave(element);
  element.replaceChildren(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
export const nodesOf = (children) =>
  children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));

/** Has a box that is about to go send what was typed into it. @param {Node} node */
export function leave(node) {
  const box = document.activeElement;
  if (box instanceof HTMLInputElement && node.contains(box)) box.blur();
}

/** @type {WeakMap<EventTarget, Record<string, EventListener>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) listeners.get(event.currentTarget)?.[event.type]?.(event);
}

/** @param {Element} element @param {Record<string, EventListener>} byType */
function listen(element, byType) {
  listeners.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

/** Swaps the listeners that {@link h} gave an element for another's. @type {(element: Element, from: Element) => void} */
export const takeListeners = (element, from) => listen(element, listeners.get(from) ?? {});

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, any>} attributes
 */
function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      listen(element, { ...listeners.get(element), [name.slice(2)]: value });
    else if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("aria-") && value === false) element.setAttribute(name, "false");
    else if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/** Resolves once a style sheet applies. @param {string} href */
export const loadStyles = (href) =>
  new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );

/**
 * Hands the user a file.
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
