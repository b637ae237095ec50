// The page as `levelwright view` serves it.

import { h } from "../lib/dom.js";
import { project, status } from "../lib/state.js";
import { openDialog } from "../shell/dialog.js";
import { ask, stream } from "./transport.js";

/** @type {import("../lib/host.js").Host} */
export const server = {
  ask,
  stream,
  save: (write) => (status.value?.needs_mod_folder ? askForModFolder(write) : write()),
  ownGame,
  openWith: "when you start the studio",
  optionWith: (name) => `by starting the studio with \`--${name}\``,
};

function ownGame() {
  return h(
    "section",
    { class: "stack" },
    h("h3", {}, "Open your own game"),
    h(
      "p",
      { class: "muted" },
      "Name a disc image or an extracted folder when you start Levelwright.",
    ),
    h(
      "pre",
      { class: "card mono padded" },
      "levelwright view pikmin2.iso\nlevelwright view my-hack/",
    ),
  );
}

/** @param {(modFolder: string) => Promise<unknown>} write */
function askForModFolder(write) {
  const folder = h("input", {
    type: "text",
    required: true,
    spellcheck: "false",
    value: localStorage.getItem("mod-folder") ?? "my-mod",
  });
  const what = project.value?.is_demo ? "The demo" : "A disc image";
  const content = [
    h(
      "p",
      {},
      `${what} is never changed. Your edited files go into a folder of their own, which is laid over it from now on.`,
    ),
    h("label", { class: "stack" }, h("span", { class: "eyebrow" }, "Mod folder"), folder),
    h(
      "p",
      { class: "muted" },
      "Give a full path, or a name for a folder where you started Levelwright. Next time, open it with ",
      h("code", {}, "--mod"),
      ".",
    ),
  ];
  openDialog("Save to a mod folder", content, {
    label: "Save",
    run() {
      // Windows puts quotes around a copied path.
      const path = folder.value.trim().replace(/^"(.*)"$/, "$1");
      localStorage.setItem("mod-folder", path);
      return write(path);
    },
  });
  folder.select();
}
