// One question about many seeds, together with its answer so far.

import { Cell } from "../lib/cell.js";
import { ApiError, ask, stream } from "../lib/requests.js";
import { revision } from "../lib/state.js";

/** @import { Bookmark, CaveNotice, Match, SweepLine, SweepRequest } from "../lib/api.js" */

/** @typedef {SweepLine} Line */

/** @template Report What this kind of sweep finds out. */
export class Run {
  /** @type {"running" | "stopped" | "done" | "failed"} */
  state = "running";
  /** @type {Report | null} */
  report = null;
  /** The finished report of the same question before its floors last changed. @type {Report | null} */
  before = null;
  /** @type {Match[]} */
  matches = [];
  /** @type {CaveNotice[]} */
  notices = [];
  /** @type {unknown} */
  error = null;
  seedsPerSecond = 0;
  /** How many matches a search was last asked for. */
  limit = 0;
  /** How many seeds a search had passed when it was last told to go on. */
  #passedEarlier = 0;
  /** Where a search would go on from. @type {Bookmark | null} */
  bookmark = null;
  /** Counts the changes to all of the above. */
  news = new Cell(0);

  /** Of all that the answer depends on in the files. @type {string | null} */
  #fingerprint = null;
  /** Whether the answer was true of the files at this revision. */
  #checked = { revision: revision.value, holds: true };
  #checking = -1;
  #work = new AbortController();

  /** @param {SweepRequest} question */
  constructor(question) {
    this.question = question;
    this.start(question);
  }

  /** Whether the answer is true of the files as they are now. */
  get standing() {
    if (this.#checked.revision !== revision.value) return "unsure";
    return this.#checked.holds ? "current" : "outdated";
  }

  /**
   * Asks the question, or for the rest of a search.
   * @param {SweepRequest} request
   */
  async start(request) {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    if (request.ask.kind === "search") this.limit = request.ask.limit ?? Infinity;
    this.#passedEarlier = this.bookmark?.passed ?? 0;
    this.#enter("running");
    try {
      for await (const line of stream("caves/sweep", request, signal)) this.#take(line);
      if (!signal.aborted) this.#enter("done");
    } catch (error) {
      if (signal.aborted) return;
      this.error = error;
      this.#enter("failed");
    }
  }

  stop() {
    if (this.state !== "running") return;
    this.#work.abort();
    this.#enter("stopped");
  }

  /** Finds out whether a change to the files has touched the answer. */
  async check() {
    const now = revision.value;
    if (this.standing !== "unsure" || this.#checking === now) return;
    // A run that has only just been asked for is about to say which files it reads.
    if (!this.#fingerprint && this.state === "running") return;
    this.#checking = now;
    let holds = this.state === "stopped";
    if (this.#fingerprint) {
      try {
        holds = this.#fingerprint === (await ask("caves/fingerprint", this.question));
      } catch (error) {
        if (error instanceof ApiError && error.status === 0) return void (this.#checking = -1);
        holds = false;
      }
    }
    if (now !== revision.value) return;
    this.#checked = { revision: now, holds };
    this.news.value++;
  }

  /** @param {Run<Report>["state"]} state */
  #enter(state) {
    this.state = state;
    this.news.value++;
  }

  /** @param {Line} line */
  #take(line) {
    if (line.event === "fingerprint") this.#begin(line.fingerprint);
    else if (line.event === "notice") this.notices.push(line);
    else if (line.event === "progress") this.seedsPerSecond = line.tested / line.seconds;
    else if (line.event === "matches") line.matches.forEach((match) => this.#add(match));
    else if (line.event === "report") {
      this.report = /** @type {Report} */ (line);
      if (line.kind === "search") this.#reach(line.bookmark);
    }
    this.news.value++;
  }

  /** The rest of a search must be of the same floors as its start. @param {string} fingerprint */
  #begin(fingerprint) {
    this.#fingerprint ??= fingerprint;
    if (this.#fingerprint === fingerprint) return;
    this.#checked = { revision: revision.value, holds: false };
    this.stop();
  }

  /** A sample has no bookmarks, so its search goes on by starting over. @param {Match} match */
  #add(match) {
    if (!this.matches.some(({ seed }) => seed === match.seed)) this.matches.push(match);
    this.#reach(match.bookmark);
  }

  /** @param {Bookmark | null} bookmark */
  #reach(bookmark) {
    if (bookmark) this.bookmark = { ...bookmark, passed: this.#passedEarlier + bookmark.passed };
  }
}
