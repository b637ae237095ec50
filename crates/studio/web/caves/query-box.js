// A box for a query or a measure, with completion, and mistakes marked where they are.

import { ask, isAbort, messageOf } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { prose } from "../lib/widgets.js";
import { complete } from "./completion.js";
import { chosenRun } from "./run-choice.js";

/** @import { Cave } from "./cave.js" */
/** @import { Mistake, Word } from "../lib/api.js" */

let boxes = 0;

export class QueryBox {
  /** What the box holds. Set it through {@link value}. */
  text = new Cell("");
  /** The words of the floor that the text is about, once they have come. @type {Word[]} */
  #words = [];
  #source;
  #id = `cave-query-${++boxes}`;
  #input;
  /** The same text, unseen behind the input. It bears the mark and sets the height. */
  #shadow = h("div", { class: "cave-query-shadow", "aria-hidden": true });
  #list = h("ul", { id: `${this.#id}-words`, class: "cave-words", role: "listbox", hidden: true });
  #remarks = h("div", { id: `${this.#id}-remarks`, class: "cave-remarks", "aria-live": "polite" });
  /** @type {{text: string, notes?: string[], mistake?: (Partial<Mistake> & {message: string}) | null}} */
  #checked = { text: "" };
  /** @type {{start: number, words: Word[], active: number} | null} */
  #offer = null;
  #isTyping = false;

  /**
   * @param {Cave} cave
   * @param {Cell<string | null>} source What the box goes back to when the address changes.
   * @param {{label: string, placeholder: string, isMeasure?: boolean}} options
   */
  constructor(cave, source, { label, placeholder, isMeasure = false }) {
    this.#input = h("textarea", {
      id: this.#id,
      placeholder,
      rows: 1,
      spellcheck: "false",
      autocomplete: "off",
      role: "combobox",
      "aria-expanded": false,
      "aria-autocomplete": "list",
      "aria-controls": this.#list.id,
      "aria-describedby": this.#remarks.id,
      oninput: () => this.#typed(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
      onblur: () => this.#rest(),
      onclick: () => this.#show(null),
    });
    this.element = h(
      "div",
      { class: "cave-query" },
      h("label", { for: this.#id, class: "eyebrow" }, label),
      h("div", { class: "cave-query-field" }, this.#shadow, this.#input, this.#list),
      this.#remarks,
    );
    // A press on the list, or on its scroll bar, leaves the focus in the box.
    this.#list.addEventListener("mousedown", (event) => event.preventDefault());
    this.#source = source;
    source.watch((text) => (this.value = text ?? ""), cave.signal);
    const check = (/** @type {AbortSignal} */ signal) => this.#check(cave, isMeasure, signal);
    effect([this.text, ...cave.inputs, chosenRun], check, cave.signal);
  }

  /** Whether it holds something other than what the address asks. */
  get isEdited() {
    return this.text.value.trim() !== (this.#source.value ?? "").trim();
  }

  get value() {
    return this.#input.value;
  }

  set value(text) {
    this.text.value = this.#input.value = text;
    this.#mark();
  }

  /** @param {string} text */
  set placeholder(text) {
    this.#input.placeholder = text;
  }

  /**
   * Fills a part of the box's form with buttons that each put a text in it and submit.
   * @param {HTMLElement} element
   * @param {string[]} texts
   */
  offer(element, texts) {
    const buttons = texts.map((text) =>
      h("button", { type: "submit", "data-key": text, onclick: () => (this.value = text) }, text),
    );
    patch(element, buttons);
  }

  /**
   * @param {Cave} cave
   * @param {boolean} is_measure
   * @param {AbortSignal} signal
   */
  async #check(cave, is_measure, signal) {
    const text = this.value;
    if (this.#isTyping) await new Promise((resolve) => setTimeout(resolve, 120));
    try {
      const request = { ...cave.name, run: chosenRun.value, text, is_measure };
      const checked = await ask("caves/complete", request, signal);
      this.#checked = { ...checked, text };
      this.#words = checked.words;
    } catch (error) {
      if (isAbort(error)) return;
      this.#checked = { text, mistake: { message: messageOf(error) } };
    }
    this.#mark();
  }

  #mark() {
    const text = this.value;
    const isCurrent = this.#checked.text === text;
    const { mistake, notes = [] } = isCurrent && text.trim() ? this.#checked : {};
    const [start, end] = mistake?.span ?? [0, 0];
    // What is still being typed is unfinished, not wrong.
    const isWrong = Boolean(mistake) && !(this.#isTyping && end >= text.trimEnd().length);
    const mark = isWrong && mistake?.span && h("mark", {}, text.slice(start, end) || " ");
    fill(this.#shadow, mark ? [text.slice(0, start), mark, text.slice(end)] : text, " ");
    this.#input.ariaInvalid = String(isWrong);
    // Remarks on an earlier text keep their room, so that the form does not jump as the user types.
    this.#remarks.style.visibility = isCurrent ? "" : "hidden";
    if (!isCurrent) return;
    this.#remarks.className = `cave-remarks ${isWrong ? "error" : mistake ? "" : "warning"}`;
    const mend = (/** @type {string} */ name) => {
      const onclick = () => this.#replace(start, end, name);
      return h("button", { type: "button", "data-key": name, onclick }, name);
    };
    const message = mistake?.message.replace(/; did you mean .*/, "; did you mean");
    const remark = h("span", {}, prose(message ?? notes.join("\n")));
    patch(
      this.#remarks,
      (message || notes.length > 0) && remark,
      (mistake?.suggestions ?? []).map(mend),
    );
  }

  #typed() {
    this.#isTyping = true;
    this.text.value = this.value;
    this.#mark();
    const offer = this.#completions();
    const typed = this.value.slice(offer.start, this.#input.selectionStart).toLowerCase();
    const isDone = !typed || offer.words.some(({ text }) => text.toLowerCase() === typed);
    this.#show(isDone ? null : offer);
  }

  #rest() {
    this.#isTyping = false;
    this.#show(null);
    this.#mark();
  }

  #completions() {
    const before = this.value.slice(0, this.#input.selectionStart);
    return { ...complete(before, this.#words), active: 0 };
  }

  /** @param {{start: number, words: Word[], active: number} | null} offer */
  async #show(offer) {
    this.#offer = offer?.words.length ? offer : null;
    this.#list.hidden = !this.#offer;
    this.#input.ariaExpanded = String(!this.#list.hidden);
    const options = (offer?.words ?? []).map((word, index) => {
      const isActive = index === offer?.active;
      return h(
        "li",
        {
          id: `${this.#id}-word-${index}`,
          role: "option",
          "data-key": word.text,
          "aria-selected": isActive,
          onmousedown: () => this.#accept(word),
        },
        h("code", {}, word.text),
        h("span", { class: "muted clip" }, word.meaning ?? (word.kind === "sort" ? "" : word.kind)),
      );
    });
    await patch(this.#list, options);
    const active = this.#list.querySelector("[aria-selected=true]");
    this.#input.setAttribute("aria-activedescendant", active?.id ?? "");
    active?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Word} word */
  #accept({ text }) {
    const caret = this.#input.selectionStart;
    const rest = /^[\w-]* ?/.exec(this.value.slice(caret))?.[0] ?? "";
    this.#replace(this.#offer?.start ?? caret, caret + rest.length, `${text} `);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  #replace(start, end, text) {
    this.#input.focus();
    this.#input.setRangeText(text, start, end, "end");
    this.#typed();
    this.#show(null);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key } = event;
    const offer = this.#offer;
    if (event.isComposing) return;
    if (offer && (key === "ArrowDown" || key === "ArrowUp")) {
      const { length } = offer.words;
      this.#show({
        ...offer,
        active: (offer.active + (key === "ArrowUp" ? length - 1 : 1)) % length,
      });
    } else if (offer && (key === "Enter" || (key === "Tab" && !event.shiftKey))) {
      this.#accept(offer.words[offer.active]);
    } else if (offer && key === "Escape") {
      this.#show(null);
    } else if (key === "Enter") {
      this.#rest();
      this.#input.form?.requestSubmit();
    } else if ((key === " " && event.ctrlKey) || (key === "ArrowDown" && this.#isAtEnd())) {
      this.#show(this.#completions());
    } else {
      if (/^(Arrow|Home|End)/.test(key)) this.#show(null);
      return;
    }
    event.preventDefault();
  }

  #isAtEnd() {
    return this.#input.selectionStart === this.value.length;
  }
}
