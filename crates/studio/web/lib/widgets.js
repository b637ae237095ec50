// The controls that every part of the page uses. Their look is in styles/controls.css.

import { messageOf } from "./requests.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Cell } from "./cell.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const iconButton = (name, label, onclick) =>
  h("button", { class: "quiet square", title: label, "aria-label": label, onclick }, icon(name));

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkbox(label, checked, onChange) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget }) => onChange(currentTarget.checked);
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label", { class: "check", "data-key": label }, box, label);
}

/**
 * A row of buttons of which one is on. The first is on while the cell is `null`.
 * @param {Record<string, string>} choices Labels by value.
 * @param {Cell<string | null>} cell
 * @param {(value: string) => unknown} onPick
 * @param {{signal?: AbortSignal, look?: "segmented" | "tabs"}} options
 */
export function chooser(choices, cell, onPick, { signal, look = "segmented" } = {}) {
  const values = Object.keys(choices);
  const buttons = values.map((value) =>
    h("button", { value, onclick: () => onPick(value) }, choices[value]),
  );
  cell.watch((chosen) => {
    for (const button of buttons)
      button.ariaPressed = String(button.value === (chosen ?? values[0]));
  }, signal);
  return h("div", { class: look, role: "group" }, buttons);
}

/**
 * A button that opens a panel below itself.
 * @param {Child} label
 * @param {HTMLElement} panel
 */
export function dropdown(label, panel) {
  const button = h("button", {}, label, icon("down"));
  panel.classList.add("menu");
  panel.popover = "auto";
  button.popoverTargetElement = panel;
  panel.addEventListener("beforetoggle", () => {
    const { left, right, bottom } = button.getBoundingClientRect();
    const isOnLeft = left < innerWidth / 2;
    panel.style.top = `${bottom + 4}px`;
    panel.style.left = isOnLeft ? `${left}px` : "auto";
    panel.style.right = isOnLeft ? "auto" : `${innerWidth - right}px`;
  });
  return h("div", {}, button, panel);
}

/**
 * A text box that commits on Enter or on leaving it, and goes back on Escape.
 * If `commit` throws, the box is marked and the reason is shown. A file's fields use `controls.js`.
 * @param {string} value
 * @param {(text: string) => unknown} commit
 * @param {Record<string, any>} attributes
 */
export function textInput(value, commit, attributes = {}) {
  const input = h("input", { type: "text", value, spellcheck: "false", ...attributes });
  const send = async () => {
    const { dataset } = input;
    if ("sent" in dataset || input.value === input.defaultValue) return;
    dataset.sent = "";
    try {
      await commit(input.value);
    } catch (error) {
      input.ariaInvalid = "true";
      toast(messageOf(error), "error");
    }
  };
  const clearMarks = () => {
    delete input.dataset.sent;
    input.ariaInvalid = null;
  };
  input.addEventListener("input", clearMarks);
  input.addEventListener("blur", send);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") send();
    if (event.key !== "Escape") return;
    input.value = input.defaultValue;
    clearMarks();
  });
  return input;
}

/** A message from the server, with what it puts in backticks set as code. @param {string} message */
export const prose = (message) =>
  message.split(/`([^`\n]*)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));

/**
 * A message that stays in its place.
 * @param {"error" | "warning" | "info"} level
 * @param {Child[]} children
 */
export const notice = (level, ...children) =>
  h(
    "div",
    { class: `notice ${level}`, role: level === "error" ? "alert" : "status" },
    icon(level),
    h("div", {}, ...children),
  );

/** @param {unknown} error */
export const errorNotice = (error) => notice("error", prose(messageOf(error)));

/** @param {string} label */
export const spinner = (label) => h("div", { class: "spinner", role: "status" }, label);

/**
 * A message that goes away by itself.
 * @param {string} message
 * @param {"error" | "warning" | "info"} level
 */
export function toast(message, level = "info") {
  const element = notice(level, prose(message));
  element.append(iconButton("close", "Dismiss", () => element.remove()));
  document.getElementById("toasts")?.append(element);
  setTimeout(() => element.remove(), level === "info" ? 4000 : 12_000);
}

/**
 * "1 file", "2,000 files". The first use of a locale takes long enough to delay a level.
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count < 1000 ? count : count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A name such as `lift_limits` as a label. @param {string} name */
export const capitalized = (name) =>
  name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
