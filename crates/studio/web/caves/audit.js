// What can go missing or wrong on the floor, how often, and on which seed.

import { amend } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { errorNotice, notice } from "../lib/widgets.js";
import { shown } from "./cave.js";
import { shareBar } from "./charts.js";
import { Sample, Sweep, form } from "./sweep.js";
import { sentence, whole } from "./words.js";

/** @import { Cave } from "./cave.js" */
/** @import { AuditReport, Caption, Widest } from "../lib/api.js" */

/** @typedef {import("./run.js").Run<AuditReport>} Run */

/**
 * @typedef {object} Audit
 * @property {Sweep<AuditReport>} sweep
 * @property {Sample} sample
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
 * Audits the floor, and again after each edit to it, while the findings or the entries are in sight.
 * @param {Cave} cave
 * @returns {Audit}
 */
export function followAudit(cave) {
  const sample = new Sample("audited", 10_000, amend, cave.signal);
  const sweep = new Sweep(cave, {
    tabs: ["audit", "entries"],
    cells: [sample.cell],
    question: () => ({ ask: { kind: "audit", sublevels: [cave.level.id] }, seeds: sample.seeds }),
  });
  return { sweep, sample };
}

/**
 * @param {Cave} cave
 * @param {Audit} audit
 */
export function auditPanel(cave, { sweep, sample }) {
  const results = h("div", { class: "scroll grow cave-findings" });
  sweep.showSteadily(results, withSameRows, (report, run) => {
    if (!report || !run) return null;
    const [{ widest }] = report.floors;
    const unread = run.notices.flatMap((it) => (it.about === "no_collision" ? it.units : []));
    const notes = report.findings.filter(({ severity }) => severity === "note");
    return [
      seriousFindings(cave, report, run, true),
      notes.length > 0 && h("h3", {}, "Usual on most floors"),
      notes.map((finding) => findingRow(cave, finding, null, true)),
      widest && widestLine(cave, widest),
      unread.length > 0 &&
        notice(
          "info",
          `Without collision, nothing counts as out of bounds in ${unread.join(", ")}.`,
        ),
    ];
  });
  const controls = h("div", { class: "row" }, sample.element, sweep.buttons("Audit"));
  const status = sweep.status(({ report }) => report && sample.describe(report.tested));
  const again = () => sweep.again();
  const page = { class: "cave-page", "aria-label": "Audit" };
  return h("section", page, form(again, controls, status), results);
}

/**
 * The errors and warnings in brief, to watch while the entries are edited.
 * @param {Cave} cave
 * @param {Audit} audit
 */
export function auditSummary(cave, { sweep, sample }) {
  const findings = h("div", { class: "scroll cave-findings" });
  sweep.showSteadily(findings, withSameRows, (report, run) => {
    if (run?.state === "failed") return errorNotice(run.error);
    return report && run && seriousFindings(cave, report, run, false);
  });
  const status = sweep.status(({ report }) => {
    if (!report) return null;
    const { text, share } = sample.describe(report.tested);
    return { text: `Audit: ${text}`, share };
  });
  return h("div", { class: "cave-watch", "aria-label": "Audit", role: "group" }, status, findings);
}

/**
 * The rows that are shown, in their order and with their examples, but with the later figures.
 * @param {AuditReport} shown
 * @param {AuditReport} next
 * @returns {AuditReport}
 */
function withSameRows(shown, next) {
  const findings = shown.findings.map((old) => {
    const { rate, percent, causes } = next.findings.find((it) => keyOf(it) === keyOf(old)) ?? old;
    const counted = old.causes.map((own) => causes.find((it) => it.cause === own.cause) ?? own);
    return { ...old, rate, percent, causes: counted };
  });
  return findings.length > 0 ? { ...next, findings } : next;
}

/**
 * @param {Cave} cave
 * @param {AuditReport} report
 * @param {Run} run
 * @param {boolean} inFull
 */
function seriousFindings(cave, report, { state, before }, inFull) {
  const isSerious = (/** @type {Caption} */ { severity }) => severity !== "note";
  const now = report.findings.filter(isSerious);
  const earlier = state === "done" ? before?.findings.filter(isSerious) : null;
  const rows = now.map((finding) => {
    const was = earlier && (earlier.find((it) => keyOf(it) === keyOf(finding))?.percent ?? "0%");
    return findingRow(cave, finding, was === finding.percent ? null : was, inFull);
  });
  const mended = (earlier ?? [])
    .filter((old) => !now.some((finding) => keyOf(finding) === keyOf(old)))
    .map((old) => fine(`Gone: ${headline(old)} (was ${old.percent})`));
  const none = `No errors or warnings${state === "done" ? "" : " so far"}`;
  return [...(rows.length ? rows : [fine(none)]), ...mended];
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
    { title: `Open ${finding.seed}`, onclick: () => open(finding.seed) },
    icon(level),
    h("span", { class: "cave-headline" }, headline(finding)),
    h("span", { class: "cave-rate" }, was && h("s", { title: "Before" }, was), finding.percent),
    shareBar(finding.rate),
    inFull && h("span", { class: "muted cave-detail" }, `On ${finding.seed}: ${finding.detail}`),
  );
  const rows = causes.map(({ cause, count, seed }, index) => {
    const link = { class: "cave-link mono", onclick: () => open(seed) };
    return h(
      "tr",
      { "data-key": cause },
      h("td", {}, sentence(phrases[index])),
      h("td", { class: "number" }, whole(count)),
      h("td", { class: "number" }, h("button", link, seed)),
    );
  });
  const table = inFull && severity !== "note" && h("table", { "aria-label": "Causes" }, rows);
  return h("div", { class: `cave-finding ${level}`, "data-key": keyOf(finding) }, main, table);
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
