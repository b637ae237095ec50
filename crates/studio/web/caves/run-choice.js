// The run that times are estimated for. The address names it, and the tab keeps a runner's own file.

import { amend, go, makeLasting, param } from "../lib/address.js";
import { Cell } from "../lib/cell.js";
import { CARRIERS } from "../lib/state.js";
import { toast } from "../lib/widgets.js";

/** @import { RunChoice } from "../lib/api.js" */

makeLasting(["run", ...CARRIERS]);

/** What comes before a file's name, in the address and in the tab's storage. */
const OWN = "file:";

/** Nothing for each floor's usual run. */
export const chosenRun = new Cell(/** @type {RunChoice | undefined} */ (undefined));

/** The address's word for a runner's own file. @param {string} name */
export const ownRunId = (name) => OWN + name;

/** @param {{name: string, text: string}} file */
export function chooseOwnRun({ name, text }) {
  const id = ownRunId(name);
  sessionStorage.setItem(id, text);
  // The same file, picked again after an edit, leaves the address as it is.
  if (param("run").value === id) follow(id);
  else go({ run: id });
}

/** @param {string | null} id */
function follow(id) {
  if (!id?.startsWith(OWN)) {
    chosenRun.value = id ? { named: id } : undefined;
    return;
  }
  const [name, text] = [id.slice(OWN.length), sessionStorage.getItem(id)];
  chosenRun.value = text === null ? undefined : { file: { name, text } };
  if (text !== null) return;
  toast(
    `This tab does not have ${name}, so times are for the usual run. Pick it again.`,
    "warning",
  );
  // The address may still be telling its other keys of this change.
  queueMicrotask(() => amend({ run: null }));
}

param("run").watch(follow);
