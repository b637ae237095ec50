// A worker with an engine of its own, which answers one call after another.

import { calls } from "./calls.js";
import { whyStopped } from "./last-words.js";
import { finishReading } from "./reader.js";

/** @import { Reply } from "./messages.js" */

/** @param {string} message @returns {Reply["failure"]} */
const refusal = (message) => ({ kind: "refused", message });

/**
 * @param {keyof typeof calls} name
 * @param {unknown[]} args
 * @returns {Omit<Reply, "id">}
 */
function reply(name, args) {
  /** @type {Omit<Reply, "id">} */
  let result;
  try {
    result = { value: Reflect.apply(calls[name], calls, args) };
  } catch (thrown) {
    if (typeof thrown !== "string") return { failure: refusal(whyStopped(thrown)), isFatal: true };
    result = { failure: JSON.parse(thrown) };
  }
  // The library does without some files that it cannot read, such as a room's collision. Here the
  // file is sound and only out of reach, so an answer made without it would be wrong.
  const unread = finishReading();
  if (!unread) return result;
  calls.refresh();
  return { failure: refusal(unread), isUnread: true, isFatal: name === "run" && !result.failure };
}

addEventListener("message", ({ data: { id, name, args } }) =>
  postMessage({ id, ...reply(name, args) }),
);
