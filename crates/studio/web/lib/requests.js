// Requests to the library, however the host carries them.

import { host } from "./host.js";
import { advice } from "./remedies.js";

/** @import { Failure, Requests } from "./api.js" */

/** A request that was refused, or never answered (status 0). */
export class ApiError extends Error {
  /**
   * @param {Failure} failure
   * @param {number} status
   */
  constructor(failure, status) {
    super(advice(failure.message, failure.remedy));
    this.failure = failure;
    this.status = status;
  }
}

/** @type {(message: string) => Failure} */
export const refusal = (message) => ({ kind: "refused", message });

/** Whether an error says only that the caller lost interest. @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** The words for anything thrown, or for a failure within a response. @param {unknown} error */
export const messageOf = (error) =>
  error instanceof Object && "message" in error ? String(error.message) : String(error);

/**
 * Sends one of the library's requests, and gives its response.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name]["request"]} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Requests[Name]["response"]>}
 */
export const ask = (name, body, signal) => host.ask(name, body, signal);

/**
 * Yields each line of a streamed answer. Aborting the signal stops the work.
 * @param {"status" | "caves/sweep"} route
 * @param {unknown} body
 * @param {AbortSignal} signal
 */
export const stream = (route, body, signal) => host.stream(route, body, signal);
