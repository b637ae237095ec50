// Takes the manual's screenshots of the demo, with a release build so that its rates are true.

import { fileURLToPath } from "node:url";
import { binaryOf, launchBrowser, serve } from "./launch.js";

const SHOTS = {
  studio: {
    at: "level=dothack:town99&pick=chunks.70@DATA/DATA.BIN/town99.cmp",
    colorScheme: "dark",
    isReady: ".grip",
  },
  "studio-caves": {
    at: "level=pikmin2:LB-3&seed=D3&show=paths&q=hole carry dist < 900",
    colorScheme: "dark",
    isReady: ".cave-status[data-state=done]",
  },
};

const { server, url } = await serve(binaryOf("release"), []);
const browser = await launchBrowser();
try {
  for (const [name, { at, colorScheme, isReady }] of Object.entries(SHOTS)) {
    const viewport = { width: 1280, height: 800 };
    const page = await browser.newPage({ viewport, colorScheme, reducedMotion: "reduce" });
    await page.goto(`${url}&${at}`);
    await page.locator(isReady).first().waitFor();
    await page.getByText("No problems").waitFor();
    const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
    await page.screenshot({ path });
    await page.close();
  }
} finally {
  server.kill();
  await browser.close();
}
