// What all parts of the page share: the project, its edits in progress and the selection.

import { param } from "./address.js";
import { post } from "./api.js";
import { Cell } from "./cell.js";

/**
 * @typedef {object} Level
 * @property {string} game
 * @property {string} id
 * @property {string} title
 * @property {string} kind
 * @property {string} path Its main file.
 * @property {string[]} options Which of the server's `LevelOptions` change it.
 * @property {string[]} [versions]
 *
 * @typedef {object} Project
 * @property {string} location
 * @property {string} scope The path within the source that the user opened.
 * @property {boolean} is_demo
 * @property {boolean} is_document Whether the scope is one file with fields.
 * @property {string | null} disc_id
 * @property {{id: string, title: string}[]} games Every game that Levelwright knows.
 * @property {{game: string, path: string}[]} tables The parameter files.
 * @property {Level[]} levels
 * @property {string[]} errors
 * @property {string | null} why_no_levels
 *
 * @typedef {object} Finding
 * @property {string} severity
 * @property {string} code
 * @property {string} path
 * @property {string} message
 * @property {number} [line]
 * @property {string} [field]
 * @property {string} [help]
 *
 * @typedef {object} Status
 * @property {number} revision
 * @property {{path: string, edits: string[], files: string[], warnings: Finding[]}[]} unsaved
 * @property {boolean} can_redo
 * @property {boolean} needs_mod_folder
 * @property {string | null} mod_folder
 *
 * @typedef {object} Selection What the inspector shows.
 * @property {string} title
 * @property {string} [kind] A word or two above the title, such as "Waterbox".
 * @property {string} [file] With `field`, the record whose fields can be edited.
 * @property {string} [field]
 * @property {Record<string, unknown>} [facts] Shown, but not editable.
 *
 * @typedef {{set: unknown} | {insert: unknown} | "copy" | "remove" | "reset"} Action
 * @typedef {{field: string, action: Action}} Edit
 *
 * @typedef {object} Export An item of the Export menu.
 * @property {string} label
 * @property {string} [ending] Of the file's name, if it makes one.
 * @property {() => Promise<Blob | void>} make
 *
 * @typedef {object} View What fills the stage. It lives until the signal it was given fires.
 * @property {() => Export[]} exports What it can hand over now, besides the level's model.
 * @property {() => string[] | undefined} layers The scene's layers that it shows.
 */

export const project = new Cell(/** @type {Project | null} */ (null));
export const status = new Cell(/** @type {Status | null} */ (null));
export const selection = new Cell(/** @type {Selection | null} */ (null));

/** Changes whenever the files do: by an edit, an undo, or another program. */
export const revision = new Cell(0);

/** How requests and the address name a level. @param {Level} level */
export const levelKey = (level) => `${level.game}:${level.id}`;

export const MODES = ["story", "challenge", "battle"];

/** The keys of the address that {@link sceneName} reads. */
export const sceneParams = ["seed", "mode", "limits", "detail", "crisis", "room"].map(param);

/** The address's choice of the rules that generate a cave. */
export const rules = () => ({
  mode: MODES.find((mode) => mode === param("mode").value) ?? null,
  lift_limits: param("limits").value === "lifted",
});

/** How a request names a level as the address has it. The seed there is hexadecimal. @param {Level} level */
export function sceneName(level) {
  const [seed, , , detail, crisis, room] = sceneParams.map((cell) => cell.value);
  return {
    level: levelKey(level) + (level.kind === "event area" ? `:${room ?? 1}` : ""),
    options: {
      // What is no seed goes as it is, to be refused.
      seed: /^(0x)?[0-9a-f]{1,8}$/i.test(seed ?? "") ? parseInt(seed ?? "", 16) : seed || null,
      ...rules(),
      detail: Number(detail) || null,
      crisis: Boolean(crisis),
    },
  };
}

/** @type {Promise<unknown>} */
let urgent = Promise.resolve();

/** Marks work that the user is waiting for. @param {Promise<unknown>} work */
export const urgently = (work) => (urgent = Promise.allSettled([urgent, work]).then(() => {}));

/** Resolves once the work marked so far is over. */
export const lull = () => urgent;

/** Takes in a status, unless a later one has overtaken it. @param {Status} next */
export function accept(next) {
  if (status.value && next.revision <= status.value.revision) return;
  status.value = next;
  revision.value = next.revision;
}

/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/**
 * Changes the draft. Commands run in the order given, so a Save includes the edit before it.
 * @param {"edit" | "undo" | "redo" | "discard" | "reapply" | "save"} name
 * @param {object} details
 * @returns {Promise<string[]>} The files written.
 */
export function command(name, details = {}) {
  const done = lastCommand.then(async () => {
    const answer = await post("draft", { command: name, ...details });
    accept(answer.status);
    return answer.written;
  });
  lastCommand = done.catch(() => {});
  return done;
}

/** Resolves once every command given so far has been answered. */
export const settled = () => lastCommand;

/**
 * Makes edits to one file as one step to undo. It rejects if the file's format refuses them.
 * @param {string} path
 * @param {Edit[]} edits
 */
export const editAll = (path, edits) => command("edit", { path, edits });

/**
 * @param {string} path
 * @param {string} field
 * @param {unknown} value
 */
export const edit = (path, field, value) => editAll(path, [{ field, action: { set: value } }]);
