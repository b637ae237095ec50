// The view's keys and gestures, as the page's help lists them.

import { shortcut } from "../lib/keys.js";
import { cameraMode, setCameraMode } from "./settings.js";

/** @import { Editor } from "./editor.js" */
/** @import { Linking } from "./linking.js" */
/** @import { View } from "./view.js" */

/** @param {View} view @param {Editor} editor @param {Linking} linking @param {AbortSignal} signal */
export function addShortcuts(view, editor, linking, signal) {
  const { playing, canvas } = view;
  const switchMode = () => {
    setCameraMode(cameraMode.value === "fly" ? "orbit" : "fly");
    canvas.focus();
  };
  /** @type {[string, string, (() => unknown)?][]} Those with nothing to run are in `controls.js` and `handles.js`. */
  const entries = [
    ["W A S D", "Move; Shift hurries"],
    ["Q E", "Go down and up"],
    ["Arrows", "Turn; on a handle, move it by 1 (Shift: 10)"],
    ["+ −", "Zoom; in flight, change speed"],
    ["Double-click", "Go to a place"],
    ["V", "Orbit or fly", switchMode],
    ["F", "Frame the selection", () => view.frameSelection()],
    ["Home", "Frame the level", () => view.frameAll()],
    ["C", "Select what is in the centre", () => view.pickAt(view.centre)],
    [".", "Select the next thing", () => editor.cycle(1)],
    [",", "Select the previous thing", () => editor.cycle(-1)],
    ["L", "Link or unlink the selected waypoint", () => linking.toggle()],
    ["P", "Play or pause", () => (playing.value = !playing.value)],
  ];
  for (const [keys, label, run] of entries)
    shortcut({ group: "3D view", keys, label, run }, signal);
}
