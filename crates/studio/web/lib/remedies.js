// The library's advice, in the studio's terms.

import { host } from "./host.js";

/** @import { Remedy } from "./api.js" */

/**
 * Advice with the way to follow it, where the studio has one or the command line must do.
 * @param {string} text
 * @param {Remedy | undefined} remedy
 */
export function advice(text, remedy) {
  switch (remedy?.means) {
    case "set":
      return `${text} by setting \`${remedy.field}\` to \`${remedy.value}\``;
    case "copy":
    case "remove":
    case "reset":
      return `${text} with \`levelwright set FILE --${remedy.means} ${remedy.field}\``;
    case "import_picture":
      return `${text} with \`levelwright set FILE ${remedy.field}=@new.png\``;
    case "give_option":
      return remedy.name === "mode"
        ? `${text} with the mode button`
        : `${text} ${host.optionWith(remedy.name.replaceAll("_", "-"))}`;
    case "open_game":
      return `${text} ${host.openWith}`;
    case "name_format":
      return `${text} with the command line’s \`--format\``;
    case "check":
      return `${text} in Problems`;
    case "audit":
      return `${text} in the floor’s Audit tab`;
    case "dump":
    case "build":
    case "pack":
      return `${text} with \`levelwright ${remedy.means}\``;
    case "list_labels":
      return `${text} with \`levelwright labels\``;
    case "build_from_gltf":
      return `${text} with \`levelwright build --from-gltf\``;
    case "replace":
      return `${text} with \`levelwright extract "${remedy.from}" -o "${remedy.to}" --force\``;
    case "repack":
      return `${text} with \`levelwright pack FILE -o FILE\``;
    default:
      return text;
  }
}
