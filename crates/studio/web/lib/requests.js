// Requests to the studio's server. Routes are named without `/api/`.

import { token } from "./address.js";
import { advice } from "./remedies.js";

/** @import { Failure, Requests } from "./api.js" */

/** A request that the server refused, or never answered (status 0). */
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
const refusal = (message) => ({ kind: "refused", message });

/** Whether an error says only that the caller lost interest. @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** The words for anything thrown, or for a failure within a response. @param {unknown} error */
export const messageOf = (error) =>
  error instanceof Object && "message" in error ? String(error.message) : String(error);

/** @param {Response} response */
const isJson = (response) => response.headers.get("Content-Type") === "application/json";

/**
 * Sends a POST if there is a `body`, else a GET.
 * @param {string} route
 * @param {{body?: unknown, signal?: AbortSignal}} options
 */
async function request(route, { body, signal } = {}) {
  const response = await fetch(`/api/${route}`, {
    method: body === undefined ? "GET" : "POST",
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
    },
    body: JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw isAbort(error) ? error : new ApiError(refusal("The studio's server does not answer."), 0);
  });
  if (response.ok) return response;
  const failure = isJson(response) ? (await response.json()).error : refusal(await response.text());
  throw new ApiError(failure, response.status);
}

/**
 * Sends one of the library's requests, and gives its response.
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name]["request"]} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Requests[Name]["response"]>}
 */
export async function ask(name, body, signal) {
  const response = await request(name, { body, signal });
  return isJson(response) ? response.json() : response.blob();
}

/**
 * Yields each line of a streamed answer. Aborting the signal stops the server's work.
 * @param {string} route
 * @param {unknown} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(route, body, signal) {
  const response = await request(route, { body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal.throwIfAborted();
      const value = JSON.parse(line);
      if (value.error) throw new ApiError(value.error, 422);
      yield value;
    }
  }
}
