// The first page: a card for each game that is here, and how to go on.

import { effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { host } from "../lib/host.js";
import { icon } from "../lib/icons.js";
import { messageOf } from "../lib/requests.js";
import { project } from "../lib/state.js";
import { counted, errorNotice, notice } from "../lib/widgets.js";
import { fileName } from "../panels/file-link.js";
import { placesByGame } from "../panels/places.js";

/** @import { ProjectInfo } from "../lib/api.js" */
/** @import { IconName } from "../lib/icons.js" */

/** By the kind of thing that a game has to open. @type {Record<string, IconName>} */
const ICONS = { floor: "map", course: "mountain", town: "town", "parameter file": "sliders" };

const LINKS_ON_A_CARD = 4;
const LINKS_ON_A_LONE_CARD = 60;

/**
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
export function homePage(stage, signal) {
  /** @param {AbortSignal} shown */
  const draw = (shown) =>
    project.value && fill(stage, h("div", { class: "scroll" }, home(project.value, shown)));
  effect([project], draw, signal);
}

/** @param {ProjectInfo} open @param {AbortSignal} signal */
function home(open, signal) {
  const games = placesByGame(open);
  const cards = games.map((game) =>
    card(game, games.length === 1 ? LINKS_ON_A_LONE_CARD : LINKS_ON_A_CARD),
  );
  const lead = open.is_demo
    ? "This demo has a little of each game, made for Levelwright. Open a level, click anything in it, and change it."
    : "Open a level or a file. Nothing is written until you press Save.";
  return h(
    "div",
    { class: "home" },
    h(
      "header",
      {},
      h("h1", {}, open.is_demo ? "Welcome to the studio" : fileName(open.location)),
      h("p", { class: "muted" }, lead),
    ),
    open.errors.map((error) => errorNotice(error)),
    !cards.length &&
      notice(
        "info",
        messageOf(open.why_no_levels),
        "\nFiles of known formats still open from the list on the left.",
      ),
    h("div", { class: "game-cards" }, cards),
    open.is_demo && host.ownGame(signal),
  );
}

/**
 * @param {ReturnType<typeof placesByGame>[number]} game
 * @param {number} mostLinks
 */
function card({ title, pitch, places }, mostLinks) {
  const counts = [...Map.groupBy(places, ({ kind }) => kind)].map(([kind, all]) =>
    counted(all.length, kind),
  );
  const groups = [...Map.groupBy(places, ({ group }) => group).values()];
  const samples =
    groups.length > 2 ? groups.map(([first]) => ({ ...first, title: first.group })) : places;
  /** @param {typeof samples[number]} place */
  const chip = ({ title, note, href }) => {
    const hasNamesake = samples.some((other) => other.title === title && other.href !== href);
    return h(
      "a",
      { href },
      title,
      hasNamesake && note && h("span", { class: "muted" }, ` ${note}`),
    );
  };
  const picture = places.map(({ kind }) => ICONS[kind]).find(Boolean) ?? "cube";
  return h(
    "section",
    { class: `card game-card ${picture}-card` },
    h(
      "header",
      {},
      icon(picture),
      h("div", {}, h("h2", {}, title), h("p", { class: "muted" }, counts.join(" · "))),
    ),
    h("p", {}, pitch),
    h("div", { class: "chips" }, samples.slice(0, mostLinks).map(chip)),
  );
}
