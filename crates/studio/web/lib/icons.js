// Line icons on a 16-unit grid.

import { svg } from "./dom.js";

const PATHS = {
  archive: "M2 3h12v3H2zM3 6v7h10V6M6.5 8.5h3",
  camera: "M2 5h3l1-2h4l1 2h3v8H2zM8 6.5a2.2 2.2 0 1 0 .01 0",
  check: "M3 8.5l3.2 3.2L13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7v7H6zM3 10V3h7",
  cube: "M8 1.8l5.5 3v6.4L8 14.2l-5.5-3V4.8zM2.5 4.8L8 8l5.5-3.2M8 8v6.2",
  dice: "M2.5 2.5h11v11h-11zM5.5 5.5h.01M10.5 5.5h.01M8 8h.01M5.5 10.5h.01M10.5 10.5h.01",
  down: "M4 6l4 4 4-4",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  error: "M8 2a6 6 0 1 0 .01 0M6 6l4 4M10 6l-4 4",
  file: "M4 2h5l3 3v9H4zM9 2v3h3",
  folder: "M2 3.5h4l1.5 2H14v7H2z",
  frame: "M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5",
  info: "M8 2a6 6 0 1 0 .01 0M8 7.5V11M8 5.2v.01",
  keyboard: "M1.5 4h13v8h-13zM4 6.5h.01M6.7 6.5h.01M9.3 6.5h.01M12 6.5h.01M5 9.5h6",
  layers: "M8 2l6 3.2-6 3.2-6-3.2zM2 8l6 3.2L14 8M2 10.8L8 14l6-3.2",
  left: "M10 4L6 8l4 4",
  map: "M2 4l4-1.5 4 1.5 4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5",
  minus: "M3 8h10",
  mountain: "M1.5 13L6 4l3 5.5L10.5 7l4 6zM4.5 7L6 8l1.2-1.5",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M5 3l8 5-8 5z",
  plus: "M8 3v10M3 8h10",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  right: "M6 4l4 4-4 4",
  search: "M7 2.5a4.5 4.5 0 1 0 .01 0M10.3 10.3L14 14",
  sidebar: "M2 3h12v10H2zM6 3v10",
  sliders: "M2 5h12M2 11h12M5.5 3v4M10.5 9v4",
  stop: "M4 4h8v8H4z",
  theme: "M13.5 9.5a6 6 0 1 1-7-7 5 5 0 0 0 7 7z",
  town: "M1.5 13.5h13M3 13.5V7l3-2.5L9 7v6.5M9 8.5h4v5M6 13.5v-3M11 8.5v-6",
  trash: "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9",
  undo: "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  up: "M4 10l4-4 4 4",
  warning: "M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.3v.01",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
