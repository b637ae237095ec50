// The part of the form that is about the floor as a whole.

import { h } from "../lib/dom.js";
import { labelled, numbered } from "./fields.js";

/** @import { Fields } from "./fields.js" */

const SOUNDS = ["Soil", "Metal", "Concrete", "Tiles", "Garden", "Toys"];
const MUSIC = ["Normal", "Boss", "Rest"];

/** @param {Fields} fields */
export function settings(fields) {
  /**
   * @param {string} field
   * @param {string} label
   * @param {string} meaning
   * @param {number} [step]
   */
  const number = (field, label, meaning, step) =>
    labelled(label, fields.number(field, label, step), meaning);
  const unitLists = fields.floor.unit_lists.map((name) => ({ name, english: null }));
  return h(
    "section",
    { class: "cave-list", "aria-label": "Floor" },
    h("header", {}, h("h3", {}, "Floor")),
    h(
      "div",
      { class: "cave-settings" },
      number("rooms", "Rooms", "How many rooms are placed (f005)"),
      number(
        "max_enemies",
        "Enemies",
        "How many main objects to aim for; minimums may pass it (f002)",
      ),
      number("max_treasures", "Treasures", "The most loose treasures (f003)"),
      number("max_gates", "Gates", "The most gates (f004)"),
      number(
        "corridor_chance",
        "Corridor chance",
        "From 0 to 1: corridors before rooms (f006)",
        0.05,
      ),
      number(
        "dead_end_percent",
        "Dead ends, %",
        "The chance that a door is kept for one (f014)",
        5,
      ),
      labelled("Sound", fields.choice("sound", numbered(SOUNDS))),
      labelled("Music", fields.choice("music", numbered(MUSIC))),
      h("div", { class: "cave-wide" }, labelled("Units", fields.name("unit_list", unitLists))),
      h(
        "div",
        { class: "cave-wide cave-flags" },
        fields.flag("geyser", "Geyser"),
        fields.flag("clogged_hole", "Clogged hole"),
        fields.flag("invisible_floor", "Invisible floor"),
      ),
    ),
  );
}
