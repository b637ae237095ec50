// A plain static host for the built site, which it serves from a subfolder.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../../../target/web", import.meta.url));

const SUBFOLDER = "/some one/levelwright/";

/** It knows no type for WebAssembly, as some hosts do not. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * Serves until `close` is called.
 * @param {(path: string, request, response) => Promise<boolean>} [intercept] Says whether it has answered.
 */
export async function hostSite(intercept) {
  if (!existsSync(SITE)) throw new Error("build the site first, with `cargo xtask web`");
  /** The method and path of every request. */
  const requests = [];
  const server = createServer(async (request, response) => {
    const whole = decodeURIComponent(new URL(request.url, "http://host").pathname);
    requests.push(`${request.method} ${whole}`);
    const path = whole.slice(SUBFOLDER.length) || "index.html";
    try {
      if (!whole.startsWith(SUBFOLDER)) throw new Error("outside the site");
      if (await intercept?.(path, request, response)) return;
      const bytes = await readFile(join(SITE, path));
      response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
      response.end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return {
    url: encodeURI(`http://127.0.0.1:${server.address().port}${SUBFOLDER}`),
    requests,
    close,
  };
}
