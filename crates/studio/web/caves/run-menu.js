// The choice of run, and of the carriers that routes are worked out for.

import { go, param } from "../lib/address.js";
import { Cell, effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { ask, messageOf } from "../lib/requests.js";
import { CARRIERS } from "../lib/state.js";
import { capitalized, checkbox, dropdown, toast } from "../lib/widgets.js";
import { chooseOwnRun, chosenRun, ownRunId } from "./run-choice.js";

/** @import { Cave } from "./cave.js" */
/** @import { ListedRun } from "../lib/api.js" */

/** @typedef {Omit<ListedRun, "text">} Offer */

/** @type {Offer} */
const USUAL = { id: "", name: "Usual run", summary: "The run that suits each cave." };
/** Anything larger is not worth reading into the page, only for the library to refuse it. */
const LARGEST_FILE = 2 ** 20;

/** @type {Record<string, string>} */
const MEANINGS = {
  swimmers: "Carriers do not go round water.",
  gates_down: "No gate is gone round, or takes time.",
};

/** @param {Cave} cave */
export function runMenu(cave) {
  const { signal } = cave;
  const builtIn = new Cell(/** @type {Offer[]} */ ([]));
  ask("caves/runs", {}, signal).then(
    (runs) => (builtIn.value = runs),
    // The map says so if the server does not answer.
    () => {},
  );
  const label = h("span", { class: "clip" });
  const list = h("div", { role: "radiogroup", "aria-label": "Run" });
  /** The latest file stays on offer after another run is chosen. @type {Offer[]} */
  let own = [];
  const draw = async () => {
    const [run, id] = [chosenRun.value, param("run").value ?? ""];
    if (run && "file" in run) {
      own = [{ id: ownRunId(run.file.name), name: run.file.name, summary: "Your own file." }];
    }
    const offers = [USUAL, ...builtIn.value, ...own];
    const switches = CARRIERS.filter((name) => param(name).value).map(capitalized);
    const name = offers.find((offer) => offer.id === id)?.name ?? id;
    patch(label, [name, ...switches.map((text) => text.toLowerCase())].join(", "));
    await patch(list, offers.map(runRadio));
    for (const radio of list.querySelectorAll("input")) {
      radio.checked = radio.value === (param("run").value ?? "");
    }
  };
  effect([builtIn, chosenRun, ...CARRIERS.map(param)], draw, signal);
  const menu = h(
    "div",
    { class: "cave-rules cave-runs" },
    list,
    filePicker(cave),
    h("hr"),
    CARRIERS.map((name) => carrierSwitch(name, signal)),
  );
  const element = dropdown(label, menu);
  element.classList.add("cave-run");
  return element;
}

/** @param {Offer} offer */
function runRadio({ id, name, summary }) {
  const onchange = () => go({ run: id });
  return h(
    "label",
    { class: "check", title: summary, "data-key": id },
    h("input", { type: "radio", name: "run", value: id, onchange }),
    h("span", { class: "clip" }, name),
  );
}

/** @param {Cave} cave */
function filePicker(cave) {
  const input = h("input", { type: "file", accept: ".toml", hidden: true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    // Otherwise, to pick the same file after an edit would be no change.
    input.value = "";
    try {
      if (file) chooseOwnRun(await readRun(cave, file));
    } catch (error) {
      toast(messageOf(error), "error");
    }
  };
  const onclick = () => input.click();
  return [h("button", { class: "cave-own-run", onclick }, "Your own file…"), input];
}

/**
 * A file that the library takes as a run.
 * @param {Cave} cave
 * @param {File} picked
 */
async function readRun(cave, picked) {
  if (picked.size > LARGEST_FILE) throw new Error(`${picked.name} is too large to be a run.`);
  const file = { name: picked.name, text: await picked.text() };
  // This is the cheapest request that reads a run.
  await ask("caves/complete", { ...cave.name, run: { file }, text: "", is_measure: false });
  return file;
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
function carrierSwitch(name, signal) {
  const choice = checkbox(capitalized(name), false, (on) => go({ [name]: on ? "on" : null }));
  const box = /** @type {HTMLInputElement} */ (choice.control);
  param(name).watch((value) => (box.checked = Boolean(value)), signal);
  return [choice, h("p", { class: "muted" }, MEANINGS[name])];
}
