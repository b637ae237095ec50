// What can go missing or wrong on the floor, how often, and on which seed.

import { amend } from "../lib/address.js";
import { effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { icon } from "../lib/icons.js";
import { rules } from "../lib/state.js";
import { errorNotice, notice } from "../lib/widgets.js";
import { shown } from "./cave.js";
import { shareBar } from "./charts.js";
import { Sample, Sweep, form } from "./sweep.js";
import { sentence, whole } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { AuditReport, Caption, Widest } from "../lib/api.js" */

/**
 * @typedef {object} Audit
 * @property {Sweep<AuditReport>} sweep
 * @property {Sample} sample
 * @property {() => void} begin
 * @property {Caption[] | null} before The findings before the latest change to the floor.
 */

/** @type {Record<string, (title: string) => string>} */
const HEADLINES = {
  crash: () => "The game crashes",
  "no-exit": (title) => `There is no ${title}`,
  "missing-treasure": (title) => `${title} is missing`,
  "no-route": (title) => `${title} has no way to the ship`,
  limit: (title) => `Past the game's limit: ${title}`,
  "out-of-bounds": (title) => `${title} is out of bounds`,
  "missing-bud": (title) => `${title} is short of its minimum`,
  "missing-enemy": (title) => `${title} is short of its minimum`,
  "missing-gate": () => "There are too few gates",
  "water-spill": (title) => `${title} floods a dry unit`,
  "water-route": (title) => `${title} is carried through water`,
  "buried-water": (title) => `${title} has water under a dry unit`,
  "missing-filler": (title) => `${title} is absent`,
  "missing-plants": () => "Some plants do not fit",
  "plants-out-of-bounds": () => "A plant is out of bounds",
};

/**
 * Audits the floor afresh after each edit, while the findings or the entries are in sight.
 * @param {Cave} cave
 */
export function followAudit(cave) {
  /** @type {Audit} */
  const audit = {
    sweep: new Sweep(cave),
    sample: new Sample("audited", 10_000, cave.signal),
    begin: () =>
      audit.sweep.start({ kind: "audit", sublevels: [cave.level.id] }, audit.sample.seeds),
    before: null,
  };
  /** @type {{asked: string, findings: Caption[]} | null} */
  let finished = null;
  // Rates are only comparable over the same seeds and rules.
  const asked = () => `${audit.sample.count} ${JSON.stringify(rules())}`;
  audit.sweep.state.onChange((state) => {
    const findings = audit.sweep.line.value?.findings;
    if (state === "done" && findings) finished = { asked: asked(), findings };
    if (state === "running") audit.before = finished?.asked === asked() ? finished.findings : null;
  }, cave.signal);
  audit.sweep.keepFresh(["audit", "entries"], [audit.sample.cell], audit.begin);
  return audit;
}

/**
 * @param {Cave} cave
 * @param {Audit} audit
 */
export function auditPanel(cave, audit) {
  const { sweep, sample } = audit;
  const results = h("div", { class: "scroll grow cave-findings" });
  const draw = () => {
    const report = sweep.line.value;
    if (!report) return patch(results);
    const [{ widest }] = report.floors;
    const unread = sweep.notices.flatMap((it) => (it.about === "no_collision" ? it.units : []));
    const notes = report.findings.filter(({ severity }) => severity === "note");
    patch(
      results,
      seriousFindings(cave, audit, true),
      notes.length > 0 && h("h3", {}, "Usual on most floors"),
      notes.map((finding) => findingRow(cave, finding, null, true)),
      widest && widestLine(cave, widest),
      unread.length > 0 &&
        notice(
          "info",
          `Without collision, nothing counts as out of bounds in ${unread.join(", ")}.`,
        ),
    );
  };
  effect([sweep.line, sweep.state], draw, cave.signal);
  const controls = h("div", { class: "row" }, sample.element, sweep.buttons("Audit"));
  const status = sweep.status((line) => sample.describe(line.tested));
  const page = { class: "cave-page", "aria-label": "Audit" };
  return h("section", page, form(audit.begin, controls, status), results);
}

/**
 * The errors and warnings in brief, to watch while the entries are edited.
 * @param {Cave} cave
 * @param {Audit} audit
 */
export function auditSummary(cave, audit) {
  const { sweep, sample } = audit;
  const findings = h("div", { class: "scroll cave-findings" });
  const draw = () => {
    const [line, state] = [sweep.line.value, sweep.state.value];
    findings.classList.toggle("is-stale", !line && state !== "failed");
    if (state === "failed") patch(findings, errorNotice(sweep.error));
    else if (line) patch(findings, seriousFindings(cave, audit, false));
  };
  effect([sweep.line, sweep.state], draw, cave.signal);
  const status = sweep.status((line) => {
    const { text, share } = sample.describe(line.tested);
    return { text: `Audit: ${text}`, share };
  });
  return h("div", { class: "cave-watch", "aria-label": "Audit", role: "group" }, status, findings);
}

/**
 * @param {Cave} cave
 * @param {Audit} audit
 * @param {boolean} inFull
 */
function seriousFindings(cave, { sweep, before }, inFull) {
  const isSerious = (/** @type {Caption} */ { severity }) => severity !== "note";
  const now = sweep.line.value?.findings.filter(isSerious) ?? [];
  const earlier = sweep.state.value === "done" ? before?.filter(isSerious) : null;
  const rows = now.map((finding) => {
    const was = earlier && (earlier.find((it) => keyOf(it) === keyOf(finding))?.percent ?? "0%");
    return findingRow(cave, finding, was === finding.percent ? null : was, inFull);
  });
  const mended = (earlier ?? [])
    .filter((old) => !now.some((finding) => keyOf(finding) === keyOf(old)))
    .map((old) => fine(`Gone: ${headline(old)} (was ${old.percent})`));
  return [...mended, ...(rows.length ? rows : [fine("No errors or warnings")])];
}

/** @param {Caption} finding */
const keyOf = ({ kind, name }) => `${kind}:${name}`;

/** @param {Caption} finding */
const headline = ({ kind, title }) => HEADLINES[kind]?.(title) ?? `${sentence(kind)}: ${title}`;

/** @param {string} text */
const fine = (text) => h("p", { class: "cave-fine row" }, icon("check"), text);

/**
 * @param {Cave} cave
 * @param {Caption} finding
 * @param {string | null | undefined} was Its rate before the latest edit, if that differs.
 * @param {boolean} inFull
 */
function findingRow(cave, finding, was, inFull) {
  const { severity, name, causes, phrases } = finding;
  const level = severity === "note" ? "info" : severity;
  /** @param {string} seed */
  const open = (seed) => {
    cave.open(seed);
    if (finding.kind.endsWith("route")) amend({ show: [...new Set([...shown(), "paths"])].join() });
    const isPlants = finding.kind.includes("plants");
    cave.spotlight.value = (it) => (isPlants ? it.is_plant : [it.name, it.carrying].includes(name));
  };
  const main = h(
    "button",
    {
      "data-key": keyOf(finding),
      title: `Open ${finding.seed}`,
      onclick: () => open(finding.seed),
    },
    icon(level),
    h("span", { class: "cave-headline" }, headline(finding)),
    h("span", { class: "cave-rate" }, was && h("s", { title: "Before" }, was), finding.percent),
    shareBar(finding.rate),
    inFull && h("span", { class: "muted cave-detail" }, `On ${finding.seed}: ${finding.detail}`),
  );
  const rows = causes.map(({ cause, count, seed }, index) => {
    const link = { class: "cave-link mono", "data-key": keyOf(finding) + cause };
    return h(
      "tr",
      {},
      h("td", {}, sentence(phrases[index])),
      h("td", { class: "number" }, whole(count)),
      h("td", { class: "number" }, h("button", { ...link, onclick: () => open(seed) }, seed)),
    );
  });
  const table = inFull && severity !== "note" && h("table", { "aria-label": "Causes" }, rows);
  return h("div", { class: `cave-finding ${level}` }, main, table);
}

/**
 * @param {Cave} cave
 * @param {Widest} widest
 */
function widestLine(cave, { cells, game_units, seed }) {
  const link = h("button", { class: "cave-link mono", onclick: () => cave.open(seed) }, seed);
  const size = `The widest map is ${cells} cells, or ${whole(game_units)} units: `;
  return h("p", { class: "muted padded" }, size, link);
}
