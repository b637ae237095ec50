import { mount as mountCaves } from "./caves/index.js";
import { param } from "./lib/address.js";
import { get } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { levelKey } from "./lib/state.js";
import { mount as mountView3d } from "./view3d/index.js";

const host = h("main", { class: "stage-body" });
document.body.append(host);
const { levels } = await get("project");
const level = levels.find((/** @type {any} */ level) => levelKey(level) === param("level").value);
if (level) (level.kind === "floor" ? mountCaves : mountView3d)(host, level, new AbortController().signal);
