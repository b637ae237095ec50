// A sweep on all cores. This only cuts the seeds into batches and keeps their answers in order.

import { SpareEngine } from "./engine.js";

/** @import { SweepLine } from "../lib/api.js" */
/** @import { Engine } from "./engine.js" */
/** @import { State } from "./engine/messages.js" */
/** @import { Workspace } from "./workspace.js" */

const SMALLEST_BATCH = 32;
/** It bounds the size of an answer in which every seed matches. */
const LARGEST_BATCH = 1 << 18;
/** Long enough to make a message's cost small, and short enough for a stop to seem instant. */
const BATCH_MS = 25;
/** A helper has its next batch at hand while the page is busy drawing. */
const BATCHES_AT_HAND = 3;
/** How far, for each helper, the answers may run ahead of the leader. */
const BATCHES_AHEAD = 16;

/** All sweeps share them. */
const helpers = Array.from({ length: navigator.hardwareConcurrency || 1 }, () => new SpareEngine());

let lastId = 0;

/**
 * @param {Workspace} workspace
 * @param {unknown} question
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<SweepLine>}
 */
export async function* sweep(workspace, question, signal) {
  const [id, request] = [++lastId, JSON.stringify(question)];
  const { engine, state, news: first } = await workspace.lead(id, request, signal);
  /** @type {Batches | undefined} */
  let batches;
  try {
    for (let news = first; ;) {
      /** @type {SweepLine[]} */
      const lines = JSON.parse(news.lines);
      for (const line of lines) {
        signal.throwIfAborted();
        if (line.event === "started") batches = new Batches(line.total ?? 0, signal);
        yield line;
      }
      if (news.isOver || !batches) return;
      batches.share(id, state, request);
      news = (await engine.call("absorb", id, await batches.nextAnswers())) ?? news;
    }
  } finally {
    batches?.stop();
    engine.call("endSweep", id).catch(() => {});
  }
}

/** The seeds of one sweep, on their way through the helpers. */
class Batches {
  #next = 0;
  /** The batches that the leader has yet to get, in the order of the seeds. @type {{answer?: string}[]} */
  #ahead = [];
  #isShared = false;
  #stopped = new AbortController();
  #changed = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());

  /** @param {number} total @param {AbortSignal} signal */
  constructor(total, signal) {
    this.total = total;
    this.signal = AbortSignal.any([signal, this.#stopped.signal]);
    this.signal.addEventListener("abort", () => this.#tell());
  }

  /**
   * Sets the helpers to work, unless they are.
   * @param {number} id
   * @param {State} state
   * @param {string} request
   */
  share(id, state, request) {
    if (this.#isShared) return;
    this.#isShared = true;
    /** @param {Engine} engine */
    const help = async (engine) => {
      try {
        await engine.callOn(state, "help", id, request);
        const pace = { size: SMALLEST_BATCH };
        await Promise.all(
          Array.from({ length: BATCHES_AT_HAND }, () => this.#feed(engine, id, pace)),
        );
      } finally {
        engine.call("endSweep", id).catch(() => {});
      }
    };
    const wanted = helpers.slice(0, Math.ceil(this.total / SMALLEST_BATCH));
    for (const helper of wanted) helper.use(help).catch((error) => this.#stopped.abort(error));
  }

  stop() {
    this.#stopped.abort();
  }

  /** Those that come next in order, once there are any. */
  async nextAnswers() {
    while (!this.signal.aborted && !this.#ahead[0]?.answer) await this.#changed.promise;
    this.signal.throwIfAborted();
    const answers = [];
    while (this.#ahead[0]?.answer) answers.push(String(this.#ahead.shift()?.answer));
    this.#tell();
    return answers;
  }

  /**
   * Seeds differ in cost ten thousandfold between questions, so batches go by time.
   * @param {Engine} engine
   * @param {number} id
   * @param {{size: number}} pace
   */
  async #feed(engine, id, pace) {
    while (!this.signal.aborted && this.#next < this.total) {
      if (this.#ahead.length >= helpers.length * BATCHES_AHEAD) {
        await this.#changed.promise;
        continue;
      }
      const [start, end] = [this.#next, Math.min(this.total, this.#next + pace.size)];
      /** @type {{answer?: string}} */
      const batch = {};
      this.#next = end;
      this.#ahead.push(batch);
      const { answer, milliseconds } = await engine.call("trySeeds", id, start, end);
      const fitting = Math.round((end - start) * Math.min(4, BATCH_MS / milliseconds));
      pace.size = Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, fitting));
      batch.answer = answer;
      this.#tell();
    }
  }

  #tell() {
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }
}
