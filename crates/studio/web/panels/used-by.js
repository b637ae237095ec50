// A note on a file that levels share: which of them an edit would change.

import { link } from "../lib/address.js";
import { effect } from "../lib/cell.js";
import { h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { ask } from "../lib/requests.js";
import { levelKey, project, revision } from "../lib/state.js";
import { counted, errorNotice } from "../lib/widgets.js";

/** @import { Level, Users } from "../lib/api.js" */

/** More levels than this are folded away. */
const FEW = 6;

/**
 * @param {string} path
 * @param {AbortSignal} lifetime
 */
export function usedBy(path, lifetime) {
  const element = h("section", { class: "used-by", "aria-label": "Used by", hidden: true });
  let drawn = "null";
  effect(
    [revision],
    async (signal) => {
      const users = await ask("users", { path }, signal).catch(errorNotice);
      signal.throwIfAborted();
      // Most edits leave the answer as it was, and then the list stays unfolded.
      const answer = JSON.stringify(users);
      if (answer === drawn) return;
      drawn = answer;
      await patch(element, users instanceof HTMLElement ? users : users && note(users));
      element.hidden = !users;
    },
    lifetime,
  );
  return element;
}

/** @param {Users} users */
function note({ what, kind, levels }) {
  if (!levels.length) return h("p", {}, `No ${kind} uses this ${what}.`);
  const all = levels.length === 2 ? `both ${kind}s` : `all ${counted(levels.length, kind)}`;
  const lead =
    levels.length === 1
      ? `Only one ${kind} uses this ${what}`
      : `An edit changes ${all} that use this ${what}`;
  const names = levels.flatMap((level, at) => [at > 0 && ", ", levelLink(level)]);
  if (levels.length <= FEW) return h("p", {}, `${lead}: `, names);
  return h("details", {}, h("summary", {}, lead), h("p", {}, names));
}

/** A level outside what was opened has no page. @param {Level} level */
function levelLink(level) {
  const key = levelKey(level);
  const isListed = project.value?.levels.some((listed) => levelKey(listed) === key);
  return h("a", { href: isListed && link({ level: key }), title: level.title }, level.id);
}
