// Controls that edit one part of a file. They keep what the user has put in through any redraw.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { edit } from "./part.js";
import { hold, isHeld } from "./patch.js";
import { messageOf } from "./requests.js";
import { toast } from "./widgets.js";

/** @import { IconName } from "./icons.js" */
/** @import { Part } from "./part.js" */
/** @import { Control } from "./patch.js" */

/** @typedef {[value: unknown, label: string]} Choice */

/**
 * @typedef {object} Use What the user has done with a control since it last showed the drawn value.
 * @property {unknown} was The value that their next edit replaces.
 * @property {Promise<Part | null>} [ahead] What it replaces instead, if the page was behind them.
 * @property {boolean} isUnsent Whether they have typed something that is not sent yet.
 * @property {number} waiting How many of its edits are not answered yet.
 * @property {number} revision The first that shows those that are.
 */

/** @type {WeakMap<Control, Use>} */
const uses = new WeakMap();

/** Whether a box holds typing that the files know nothing of. @param {HTMLInputElement} box */
export const hasUnsentText = (box) =>
  uses.has(box) ? Boolean(uses.get(box)?.isUnsent) : box.value !== box.defaultValue;

/** @param {Control} control @param {Part} part */
function use(control, part) {
  const going = isHeld(control) && uses.get(control);
  /** @type {Use} */
  const now = going || { was: part.value ?? null, isUnsent: false, waiting: 0, revision: 0 };
  if (!now.isUnsent) now.ahead = part.afterCommands();
  uses.set(control, now);
  hold(control, Infinity);
  return now;
}

/** @param {Control} control @param {Use} now */
const letGo = (control, now) => now.isUnsent || now.waiting || hold(control, now.revision);

/**
 * Sends a value. If that is refused, the control goes back to what the file has.
 * @param {Control} control
 * @param {Part} part
 * @param {unknown} value
 */
async function send(control, part, value) {
  const now = use(control, part);
  const { was, ahead } = now;
  Object.assign(now, { was: value, isUnsent: false, waiting: now.waiting + 1 });
  const edits = async () => [(await ahead)?.setting(value) ?? part.setting(value, was)];
  try {
    now.revision = (await edit(part.reading.path, edits)).status.revision;
  } catch (error) {
    now.was = was;
    toast(messageOf(error), "error");
  }
  now.waiting--;
  letGo(control, now);
}

/** @param {Part} part */
const marks = (part) => ({ "data-key": part.address, "data-revision": part.reading.revision });

/** @type {<C extends Control>(listener: (control: C, event: any) => unknown) => EventListener} */
const on = (listener) => (event) => listener(/** @type {any} */ (event.currentTarget), event);

/**
 * A box that sends its text on Enter or on being left, and goes back on Escape.
 * @param {Part} part
 * @param {object} options
 * @param {string} [options.text]
 * @param {(text: string) => unknown} [options.parse] It throws the reason if the text will not do.
 * @param {(text: string, direction: number) => string | null} [options.nudge] For the arrow keys.
 * @param {Record<string, any>} attributes
 */
export function textBox(part, { text, parse = String, nudge }, attributes = {}) {
  /** @param {HTMLInputElement} box */
  const typed = (box) => {
    box.setCustomValidity("");
    use(box, part).isUnsent = true;
  };
  /** @param {HTMLInputElement} box */
  const commit = (box) => {
    if (!uses.get(box)?.isUnsent || box.validationMessage) return;
    try {
      send(box, part, parse(box.value));
    } catch (error) {
      box.setCustomValidity(messageOf(error));
      toast(messageOf(error), "error");
    }
  };
  /** @param {HTMLInputElement} box @param {KeyboardEvent} event */
  const keyed = (box, event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const nudged = direction && nudge?.(box.value, direction * (event.shiftKey ? 10 : 1));
    if (nudged) {
      event.preventDefault();
      typed(box);
      box.value = nudged;
    }
    if (event.key === "Enter") commit(box);
    const now = uses.get(box);
    if (event.key !== "Escape" || !now?.isUnsent) return;
    box.setCustomValidity("");
    now.isUnsent = false;
    letGo(box, now);
  };
  return h("input", {
    type: "text",
    value: text ?? String(part.value ?? ""),
    spellcheck: "false",
    oninput: on(typed),
    onblur: on(commit),
    onkeydown: on(keyed),
    // A held arrow is one edit.
    onkeyup: on((/** @type {HTMLInputElement} */ box, { key }) => {
      if (nudge && /^Arrow(Up|Down)$/.test(key)) commit(box);
    }),
    ...marks(part),
    ...attributes,
  });
}

/** "0 to 9", "0 or more", or nothing. @param {{min?: number, max?: number}} range */
export function rangeInWords({ min, max }) {
  if (min === undefined) return max === undefined ? "" : `${max} or less`;
  return max === undefined ? `${min} or more` : `${min} to ${max}`;
}

/**
 * A box for a number, which the up and down arrows change, by ten steps with Shift.
 * @param {Part} part
 * @param {Record<string, any>} attributes
 * @param {{step?: number, min?: number, max?: number}} range What it takes, and where the arrows stop.
 */
export function numberBox(part, attributes, range = {}) {
  const { step = 1, min = -Infinity, max = Infinity } = range;
  /** @param {string} text */
  const isNumber = (text) => text.trim() && Number.isFinite(Number(text));
  /** @param {string} text */
  const parse = (text) => {
    if (!isNumber(text)) throw new Error(`“${text}” is not a number. Write it like 12 or -3.5.`);
    const number = Number(text);
    // What the file has is the user's to keep.
    if ((number >= min && number <= max) || number === part.value) return number;
    throw new Error(`${number} is out of range. Give ${rangeInWords(range)}.`);
  };
  /** @type {(text: string, steps: number) => string | null} */
  const nudge = (text, steps) => {
    if (!isNumber(text)) return null;
    const to = Math.min(Math.max(Number(text) + steps * step, min), max);
    // From outside the range, only the arrow that points back to it moves.
    if ((to - Number(text)) * steps < 0) return text;
    return String(Number(to.toPrecision(12)));
  };
  return textBox(part, { parse, nudge }, { class: "number", ...attributes });
}

/**
 * A list to choose from. A value that is not among the choices is offered as it is.
 * @param {Part} part
 * @param {Choice[]} choices
 * @param {Record<string, any>} attributes
 */
export function choiceList(part, choices, attributes = {}) {
  const value = part.value ?? null;
  /** @type {Choice[]} */
  const all = choices.some(([it]) => it === value) ? choices : [[value, `${value}`], ...choices];
  const options = all.map(([it, label]) =>
    h("option", { value: JSON.stringify(it), selected: it === value }, label),
  );
  const onchange = on((list) => send(list, part, JSON.parse(list.value)));
  return h("select", { onchange, ...marks(part), ...attributes }, options);
}

/**
 * @param {Part} part
 * @param {Record<string, any>} attributes
 * @param {[off: unknown, on: unknown]} values
 */
export function tickBox(part, attributes = {}, values = [false, true]) {
  const onchange = on((/** @type {HTMLInputElement} */ box) =>
    send(box, part, values[Number(box.checked)]),
  );
  const checked = part.value === values[1];
  return h("input", { type: "checkbox", checked, onchange, ...marks(part), ...attributes });
}

/**
 * A button that edits a file. A double-click or a held key presses it once.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, any>} attributes
 */
export function editButton(name, label, onclick, attributes = {}) {
  const names = { title: label, "aria-label": label, "data-key": name };
  const look = { class: "quiet square", "data-once": true };
  return h("button", { ...look, ...names, onclick, ...attributes }, icon(name));
}
