// Opens on the site what `levelwright view` would open, so that the page's tests run on both.

import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { SITE, hostSite } from "./host.js";

const STAND_INS = readFileSync(new URL("stand-ins.js", import.meta.url));

/** Hosts the site with `stand-ins.js` in it. */
export async function hostWithStandIns() {
  const [shadows, folders] = [new Map(), new Map()];
  function shadow(id) {
    if (!shadows.has(id)) {
      let arrive;
      const arrived = new Promise((resolve) => (arrive = resolve));
      shadows.set(id, { arrived, arrive });
    }
    return shadows.get(id);
  }
  const host = await hostSite(async (path, request, response) => {
    const script = (text) => response.setHeader("Content-Type", "text/javascript").end(text);
    if (path.startsWith("api/")) shadow(request.headers.id).arrive(response);
    else if (path === "site/stand-ins.js") script(STAND_INS);
    else if (path === "site/main.js")
      script(`import "./stand-ins.js";\n${readFileSync(join(SITE, path))}`);
    else return false;
    return true;
  });

  let picked;
  /** Has the next folder picker give this folder. */
  function willPick(folder) {
    picked = basename(folder);
    folders.set(picked, folder);
  }

  async function open(page, args, at) {
    await page.exposeFunction("shadowArrived", async (id) => void (await shadow(id).arrived));
    await page.exposeFunction("endShadow", async (id, isOk) => {
      (await shadow(id).arrived).writeHead(isOk ? 200 : 422).end();
    });
    await page.exposeFunction("pickedFolder", () => picked);
    const onDisk = (path) => path.replace(/^[^/]*/, (name) => folders.get(name));
    await page.exposeFunction("listOnDisk", (path) => list(onDisk(path)));
    await page.exposeFunction("readFromDisk", (path) => readFileSync(onDisk(path), "base64"));
    await page.exposeFunction("writeToDisk", (path, base64) => write(onDisk(path), base64));
    const options = { mod: { type: "string" } };
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const game = positionals.find((path) => path !== "demo:");
    if (!game && !values.mod) return page.goto(`${host.url}#${at}`);

    await page.goto(host.url);
    const button = (name) => page.getByRole("button", { name, exact: true });
    const isFile = game && statSync(game).isFile();
    if (isFile && !at) await chooseFile(page, game);
    else if (game) {
      // Only in a folder can a page write a file, and notice that it has changed.
      willPick(isFile ? dirname(game) : game);
      await button("Choose a folder…").click();
    }
    if (game) await page.getByText("Built-in demo").waitFor({ state: "detached" });
    if (values.mod) {
      willPick(values.mod);
      await button("Games").click();
      await button("Use a mod folder…").click();
      await page.getByText(`Saves go to ${picked}`).waitFor();
      await button("Close").click();
    }
    if (at) await page.evaluate((hash) => location.replace(hash), `#${at}`);
  }
  return { ...host, open, willPick };
}

export async function chooseFile(page, file) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose a disc or file…" }).last().click(),
  ]);
  await chooser.setFiles(file);
}

/** A mod folder is not made until the first write. */
function list(folder) {
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => {
    const about = statSync(join(folder, name));
    return { name, isFolder: about.isDirectory(), size: about.size, modified: about.mtimeMs };
  });
}

function write(path, base64) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, base64, "base64");
}
