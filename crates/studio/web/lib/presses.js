// A press belongs to the control that the user saw when they began it.

const CONTROLS = "button, a, label, summary, input, select, textarea";
const CLICKABLE = "button, a, label, summary, [type=checkbox]";

/** @type {PromiseWithResolvers<void> | null} */
let press = null;

/** While a control is pressed, a promise that resolves once its click has been dealt with. */
export const released = () => press?.promise;

/** @param {Event} event @param {string} selector */
const targetOf = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** @param {Event} event */
function begin(event) {
  // Not a list inside a label: its popup can take the release, and the press would never end.
  if (targetOf(event, CONTROLS)?.matches(CLICKABLE)) press ??= Promise.withResolvers();
}

function end() {
  const ended = press;
  // The click follows in the same task.
  setTimeout(() => {
    if (press === ended) press = null;
    ended?.resolve();
  });
}

addEventListener("pointerdown", (event) => event.button === 0 && begin(event), true);
addEventListener("keydown", (event) => event.key === " " && begin(event), true);
addEventListener("keyup", (event) => event.key === " " && end(), true);
for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, end, true);
addEventListener("blur", end);

/** The control that got the first of a run of clicks, or of a held key. @type {Element | null} */
let first = null;

/**
 * The rest of a run must not reach a control that has moved in under it, as the next record's Remove
 * does, nor repeat what is marked `data-once`.
 * @param {Event} event
 * @param {boolean} isRepeat
 */
function guard(event, isRepeat) {
  const found = targetOf(event, CONTROLS);
  const control = found instanceof HTMLLabelElement ? (found.control ?? found) : found;
  if (!isRepeat) first = control;
  else if (control && (control !== first || control.hasAttribute("data-once"))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("mousedown", (event) => guard(event, event.detail > 1), true);
addEventListener("click", (event) => event.detail > 1 && guard(event, true), true);
addEventListener("keydown", (event) => event.key === "Enter" && guard(event, event.repeat), true);
