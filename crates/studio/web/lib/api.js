// Requests to the studio's server. Routes are named without `/api/`.

/** A request that the server refused, or never answered (status 0). */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {Record<string, any>} details Whatever else the route said about the error.
   */
  constructor(message, status, details = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

/** Whether an error says only that the caller lost interest. @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Sends a POST if there is a `body`, else a GET.
 * @param {string} route
 * @param {{query?: Record<string, string | number>, body?: unknown, signal?: AbortSignal}} options
 */
export async function request(route, { query = {}, body, signal } = {}) {
  const search = new URLSearchParams(Object.entries(query).map(([k, v]) => [k, String(v)]));
  const response = await fetch(`/api/${route}?${search}`, {
    method: body === undefined ? "GET" : "POST",
    headers: {
      Authorization: `Bearer ${localStorage.getItem("token")}`,
      "Content-Type": "application/json",
    },
    body: JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw isAbort(error) ? error : new ApiError("The studio's server does not answer.", 0);
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type") === "application/json";
  const error = isJson ? (await response.json()).error : { message: await response.text() };
  throw new ApiError(error.message, response.status, error);
}

/**
 * @param {string} route
 * @param {Record<string, string | number>} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const get = async (route, query, signal) => (await request(route, { query, signal })).json();

/**
 * @param {string} route
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const post = async (route, body, signal) => (await request(route, { body, signal })).json();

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
      if (value.error) throw new ApiError(value.error.message, 422, value.error);
      yield value;
    }
  }
}
