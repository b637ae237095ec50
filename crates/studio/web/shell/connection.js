// Keeping the page's copy of the project and its status up to date.

import { hasNewToken } from "../lib/address.js";
import { ApiError, ask, stream } from "../lib/requests.js";
import { Cell, effect } from "../lib/cell.js";
import { fill, h } from "../lib/dom.js";
import { accept, isConnected, project, revision, status } from "../lib/state.js";
import { counted, notice, toast } from "../lib/widgets.js";

const RETRY_MS = 1500;

/** Starts following the server, and gives the banner that shows when that fails. */
export function connect() {
  const banner = h("div", { class: "banner", hidden: true });
  // A browser opens only six connections to a server, so hidden tabs give theirs up.
  const isHidden = new Cell(document.hidden);
  document.addEventListener("visibilitychange", () => (isHidden.value = document.hidden));
  effect([isHidden], (signal) => isHidden.value || follow(banner, signal));
  effect([revision], loadProject);
  isConnected.watch((is) => (banner.hidden = is));
  status.onChange(reportRecovery);
  addEventListener("beforeunload", (event) => {
    if (status.value?.unsaved.length && isConnected.value) event.preventDefault();
  });
  return banner;
}

let hasToldOfRestoring = false;

/** Says that edits are back from an earlier run, or that the present ones would not come back. */
function reportRecovery() {
  const { restored, recovery_failure, unsaved } = status.value ?? {};
  if (restored && !hasToldOfRestoring) {
    toast(`Restored ${counted(restored.steps, "unsaved change")} from last time`);
    for (const file of restored.changed) toast(`${file} has changed on disk since then`, "warning");
  }
  hasToldOfRestoring = Boolean(restored);
  if (recovery_failure && unsaved?.length)
    toast(`Save before you stop, as unsaved edits cannot be kept: ${recovery_failure}`, "warning");
}

/** @param {AbortSignal} signal */
async function loadProject(signal) {
  // The banner reports a server that does not answer.
  const next = await ask("project", {}, signal).catch(() => project.value);
  if (JSON.stringify(next) !== JSON.stringify(project.value)) project.value = next;
}

/**
 * @param {HTMLElement} banner
 * @param {AbortSignal} signal
 */
async function follow(banner, signal) {
  while (!signal.aborted) {
    try {
      for await (const next of stream("status", undefined, signal)) {
        isConnected.value = true;
        accept(next);
      }
    } catch (error) {
      if (signal.aborted) return;
      isConnected.value = false;
      const isRefused = error instanceof ApiError && error.status === 401;
      if (isRefused && hasNewToken()) return location.reload();
      const advice = isRefused
        ? "This page has no valid token. Open the whole address that “levelwright view” printed."
        : "The studio has stopped. Run “levelwright view” again to go on; your unsaved edits will be there.";
      if (banner.textContent !== advice) fill(banner, notice("error", advice));
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
