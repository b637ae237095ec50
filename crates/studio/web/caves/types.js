// What the routes under /api/caves answer.

/** @import { Diagnostic } from "../lib/api.js" */

/**
 * @typedef {"enemies" | "treasures" | "gates" | "dead_ends"} ListName
 * @typedef {{name: string, english: string | null}} Named
 * @typedef {Named & {weight: number, carriers: number, value: number}} Treasure
 *
 * @typedef {object} Entry One line of a floor's lists, as `dump` prints it.
 * @property {string} name
 * @property {number} weight
 * @property {number} [minimum]
 * @property {string | number} [type]
 * @property {number} [fall]
 * @property {string | null} [carrying]
 * @property {number} [life]
 * @property {number} [ignored]
 *
 * @typedef {object} Floor
 * @property {{floor: number, value: number | null, notes: string[]}} info
 * @property {string} own_mode
 * @property {boolean} is_mode_guessed Whether `own_mode` is a guess.
 * @property {string[]} floors The IDs of its cave's floors.
 * @property {string} file
 * @property {string} field Where `record` is in the file.
 * @property {Record<ListName, Entry[]> & Record<string, any>} record
 * @property {Diagnostic[]} warnings
 * @property {Named[]} species
 * @property {Treasure[]} treasures
 * @property {string[]} unit_lists
 *
 * @typedef {object} Placed An object of a layout.
 * @property {string} kind
 * @property {string} name
 * @property {string} title
 * @property {string | null} carrying
 * @property {number} x
 * @property {number} z
 * @property {number} facing
 * @property {number} fall
 * @property {number} unit
 * @property {boolean} is_enemy
 * @property {boolean} is_plant
 * @property {ListName | null} list
 * @property {number} entry Its place among the entries of `list` that the game does not ignore.
 * @property {Treasure | null} treasure What it is or carries.
 * @property {{length: number, gated: boolean} | null} route
 *
 * @typedef {object} Unit
 * @property {string} name
 * @property {string} kind
 * @property {number} x
 * @property {number} z
 * @property {number} turn
 * @property {[number, number]} size
 * @property {number} doors
 * @property {number} score
 *
 * @typedef {object} Layout
 * @property {string} seed
 * @property {string} svg
 * @property {Placed[]} objects
 * @property {Unit[]} units
 * @property {string[]} warnings
 * @property {string[]} art_warnings
 * @property {string | null} mode_guessed Says so, if the mode is a guess.
 *
 * @typedef {{text: string, kind: string, meaning: string | null}} Word
 * @typedef {{message: string, span?: [number, number], suggestions?: string[]}} Mistake
 * @typedef {{words: Word[], notes?: string[], mistake?: Mistake}} Checked
 *
 * @typedef {{tested: number, seconds: number, rate?: number}} Progress
 * @typedef {{sublevel: string, seed: string, svg: string, warnings: string[]}} Match
 * @typedef {Progress & {next: string, match?: Match}} SearchLine
 *
 * @typedef {{seed: string, value: number}} Reading
 * @typedef {{from: number, below: number, count: number}} Bar
 * @typedef {object} Spread
 * @property {number} count
 * @property {number} mean
 * @property {number} median
 * @property {Reading} lowest
 * @property {Reading} highest
 * @property {Bar[]} bars
 *
 * @typedef {object} OddsReport
 * @property {string} query In its canonical spelling.
 * @property {boolean} is_bare Whether the query only names floors.
 * @property {{matched: number, rate: number, exact: boolean, interval: [number, number] | null}} odds
 * @property {string} percent
 * @property {[string, string] | null} interval
 * @property {Spread | null} spread
 * @property {{text: string, sublevel: string} | null} measure
 *
 * @typedef {object} Trouble Something that the audit found.
 * @property {string} kind
 * @property {"error" | "warning" | "note"} severity
 * @property {string} name
 * @property {string} title
 * @property {number} count
 * @property {number} rate
 * @property {string} percent
 * @property {string} seed
 * @property {string} detail
 * @property {{cause: string, count: number, seed: string}[]} causes
 *
 * @typedef {object} AuditReport
 * @property {Trouble[]} findings
 * @property {{cells: number, game_units: number, seed: string} | null} widest
 * @property {string[]} without_collision
 */

export {};
