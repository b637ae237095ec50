// The page's end of a worker that runs the library.

import { ApiError, messageOf, refusal } from "../lib/requests.js";

/** @import { Reply, State } from "./engine/messages.js" */
/** @typedef {typeof import("./engine/calls.js").calls} Calls */

/** Compiled once for all workers. Not every host gives the media type that streaming asks for. */
export const compiled = fetch(new URL("engine/levelwright_bg.wasm", import.meta.url)).then(
  async (response) => {
    if (!response.ok) throw new Error(`${response.url} is missing`);
    return WebAssembly.compile(await response.arrayBuffer());
  },
);

/** A worker's memory never shrinks, so one that has been idle this long is ended. */
const IDLE_MS = 20_000;

/** A call that failed as a file of the user's is out of reach. */
export class UnreadError extends ApiError {}

/** A failure of the page's own, as the library would word it. @param {string} message */
export const refused = (message) => new ApiError(refusal(message), 422);

export class Engine {
  /** Why it answers no more, once it does not. @type {ApiError | null} */
  death = null;
  #worker = new Worker(new URL("engine/worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: unknown) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  /** What it was last told to open. @type {State | null} */
  #state = null;
  /** @type {Promise<unknown>} */
  #loaded = Promise.resolve();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#worker.onmessage = ({ data }) => this.#settle(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(refused(`The studio's engine has stopped: ${event.message ?? "it did not load"}`));
    };
    // If this fails, so does every later call.
    this.call("start", module).catch(() => {});
  }

  /**
   * Calls are answered in the order in which they are made.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} args
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  call(name, ...args) {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      const id = ++this.#lastId;
      try {
        this.#worker.postMessage({ id, name, args });
        this.#waiting.set(id, { resolve, reject });
      } catch (error) {
        reject(refused(messageOf(error)));
      }
    });
  }

  /**
   * Like {@link call}, on these files and edits. It is sent only what it lacks of them.
   * @template {keyof Calls} Name
   * @param {State} state
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} args
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  async callOn(state, name, ...args) {
    const isOpen = this.#state?.picks === state.picks;
    if (!isOpen || this.#state?.unsaved !== state.unsaved) {
      const opened = isOpen ? this.#loaded : this.call("open", state.picks);
      this.#state = state;
      this.#loaded = Promise.all([opened, this.call("restore", state.unsaved)]);
      this.#loaded.catch(() => (this.#state = null));
    }
    const [loaded, answered] = [this.#loaded, this.call(name, ...args)];
    // A call on files that failed to open fails too, for a reason that tells the user nothing.
    answered.catch(() => {});
    await loaded;
    return answered;
  }

  /** Stops it at once, and fails every call that it has not answered. */
  end(death = refused("This was stopped, as another game was opened.")) {
    this.death ??= death;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.death);
    this.#waiting.clear();
  }

  /** @param {Reply} reply */
  #settle({ id, value, failure, isUnread, isFatal }) {
    const error = failure && new (isUnread ? UnreadError : ApiError)(failure, 422);
    if (isFatal) return this.end(error);
    if (error) this.#waiting.get(id)?.reject(error);
    else this.#waiting.get(id)?.resolve(value);
    this.#waiting.delete(id);
  }
}

/** An engine that runs only while there is work for it. */
export class SpareEngine {
  /** @type {Engine | null} */
  #engine = null;
  #users = 0;
  #timer = 0;

  /**
   * @template T
   * @param {(engine: Engine) => Promise<T>} work
   */
  async use(work) {
    const module = await compiled;
    if (!this.#engine || this.#engine.death) this.#engine = new Engine(module);
    clearTimeout(this.#timer);
    this.#users++;
    try {
      return await work(this.#engine);
    } finally {
      if (--this.#users === 0) this.#timer = setTimeout(() => this.#engine?.end(), IDLE_MS);
    }
  }
}

/** For work that reads a whole game, which would hold up all else. It takes much memory, so there is one. */
export const background = new SpareEngine();
