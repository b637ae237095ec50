// Requests as HTTP, to the `levelwright` program. Routes are named without `/api/`.

import { token } from "../lib/address.js";
import { ApiError, isAbort, refusal } from "../lib/requests.js";

/** @import { Host } from "../lib/host.js" */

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

/** @type {Host["ask"]} */
export async function ask(name, body, signal) {
  const response = await request(name, { body, signal });
  return isJson(response) ? response.json() : response.blob();
}

/** @type {Host["stream"]} */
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
