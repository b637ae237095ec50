// A part of a file as the page last read it, and edits that name it by identity.
//
// A field such as `spots.4.radius` names whichever spot is fifth. Its address, `spots.id:4.radius`,
// names one spot for good, so edits, selections and keys use addresses.

import { ask, messageOf } from "./requests.js";
import { command, revision, settled } from "./state.js";
import { toast } from "./widgets.js";

/** @import { Action, Guide, Identities, Intent, Outcome } from "./api.js" */

/**
 * @typedef {object} Reading A file, as one answer saw it.
 * @property {string} path
 * @property {Identities} identities
 * @property {number} revision One that the answer is no older than.
 * @property {string | null} [whyReadOnly] Why nothing in it can be edited.
 */

/** @type {(holder: string, step: string | number) => string} */
const join = (holder, step) => (holder ? `${holder}.${step}` : String(step));

/** @param {string} path */
const stepsOf = (path) => path.split(".").filter(Boolean);

/**
 * The address of what is at `field`.
 * @param {Identities | undefined} identities
 * @param {string} field
 */
export const addressOf = (identities, field) =>
  stepsOf(field).reduce((list, step) => {
    if (!/^(0|[1-9]\d*)$/.test(step)) return join(list, step);
    const entries = identities?.lists[list];
    const id = entries ? entries[Number(step)] : step;
    return join(list, id === undefined ? step : `id:${id}`);
  }, "");

/** The library gives ids from here on to entries that a list did not begin with. */
const FIRST_NEW_ID = 2 ** 32;

/**
 * Where the field at `address` is, or `null` if its record is not there.
 * @param {Identities | undefined} identities
 * @param {string} address
 */
export function fieldOf(identities, address) {
  let [list, field] = ["", ""];
  for (const step of stepsOf(address)) {
    const id = step.startsWith("id:") ? Number(step.slice(3)) : null;
    const place = id === null ? step : (identities?.lists[list]?.indexOf(id) ?? id);
    if (place === -1 || Number(place) >= FIRST_NEW_ID) return null;
    [list, field] = [join(list, step), join(field, place)];
  }
  return field;
}

export class Part {
  /**
   * @param {Reading} reading
   * @param {string} field
   * @param {any} value
   * @param {Guide} guide What a form shows and offers for it.
   */
  constructor(reading, field, value, guide = {}) {
    this.reading = reading;
    this.field = field;
    this.value = value;
    this.guide = guide;
    this.address = addressOf(reading.identities, field);
  }

  /**
   * @param {string} path
   * @param {string} address Empty for the whole file.
   * @param {AbortSignal} [signal]
   */
  static async read(path, address, signal) {
    const asked = revision.value;
    const answer = await ask("fields", { path, field: address }, signal);
    const { field, value, guide, identities, why_read_only: whyReadOnly } = answer;
    return new Part({ path, identities, revision: asked, whyReadOnly }, field, value, guide);
  }

  /**
   * Reads it as the commands given so far leave it, or gives `null` if the page shows them all.
   * Without this, an edit that follows at once would clash with the user's own.
   * @param {number} drawn The revision that the user sees it in.
   */
  async afterCommands(drawn = this.reading.revision) {
    const last = /** @type {Outcome | undefined} */ (await settled());
    if (!last || last.status.revision <= drawn) return null;
    // If its record is gone, the edit reports that.
    return Part.read(this.reading.path, this.address).catch(() => null);
  }

  /** The last step of its field. */
  get name() {
    return stepsOf(this.field).at(-1) ?? "";
  }

  /** The last step of its address, which is how a link or a move names an entry. */
  get id() {
    return stepsOf(this.address).at(-1) ?? "";
  }

  /** One of its fields or entries. @param {string | number} step */
  at(step) {
    const guide = this.guide.parts?.[step] ?? this.guide.parts?.["*"];
    return new Part(this.reading, join(this.field, step), this.value?.[step], guide);
  }

  /** All its fields or entries. */
  get parts() {
    return Object.keys(this.value ?? {}).map((step) => this.at(step));
  }

  /**
   * @param {unknown} value
   * @param {unknown} was What the user took themselves to be replacing.
   * @returns {Intent}
   */
  setting(value, was = this.value ?? null) {
    return { field: this.address, action: { set: value }, was };
  }

  /** Adding an entry to the end of this list. @param {unknown} entry @returns {Intent} */
  adding(entry) {
    return { field: join(this.address, "+"), action: { set: entry } };
  }

  /** @param {Action} action @returns {Intent} */
  doing(action) {
    return { field: this.address, action };
  }
}

/**
 * Makes edits to one file as one step to undo. It rejects if the file's format refuses them.
 * @param {string} path
 * @param {Intent[] | (() => Promise<Intent[]>)} edits A function is called once every earlier
 *   command has been carried out, for edits that have to be worked out from their result.
 */
export const edit = (path, edits) =>
  command(async () => ({
    command: "edit",
    path,
    edits: Array.isArray(edits) ? edits : await edits(),
  }));

/**
 * Like {@link edit}, but shows the reason for a refusal.
 * @type {(...args: Parameters<typeof edit>) => Promise<Outcome | void>}
 */
export const attempt = (path, edits) =>
  edit(path, edits).catch((error) => toast(messageOf(error), "error"));
