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
 * Replaces what an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children.flat(2).filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Like {@link fill}, and the focus moves to the new element with the same `data-key`.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const old = document.activeElement;
  const key = element.contains(old) && old?.getAttribute("data-key");
  const isTyping = old instanceof HTMLInputElement && old.value !== old.defaultValue;
  const wasSent = old instanceof HTMLElement && "sent" in old.dataset;
  // Taking away an input that is being typed in would commit it.
  if (key && isTyping) old.dataset.replaced = "";
  fill(element, ...children);
  const next = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(next instanceof HTMLElement)) return;
  next.focus({ preventScroll: true });
  if (next instanceof HTMLInputElement && old instanceof HTMLInputElement && old.type === "text") {
    if (isTyping && !wasSent) next.value = old.value;
    next.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, any>} attributes
 */
function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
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
