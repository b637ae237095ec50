// What the tests of the 3D view share.

import { openStudio } from "./harness.js";

export const POND = "room_lilypond_kusachi";
export const UNITS = "user/Mukki/mapunits/arc";
const BACKGROUND = [22, 24, 31];

export async function openLevel(t, at, args = []) {
  const { page } = await openStudio(t, { args, at });
  await drawn(page);
  return { page };
}

export async function drawn(page) {
  await page.locator('.view3d[aria-busy="false"] canvas[data-draw-calls]').waitFor();
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

/** Every fourth pixel each way of what the canvas shows, without what floats over it. */
export async function pixelsOf(page) {
  await drawn(page);
  const overlays = page.locator(".view3d > :not(canvas)");
  const fade = (opacity) =>
    overlays.evaluateAll((all, to) => all.forEach(({ style }) => (style.opacity = to)), opacity);
  await fade("0");
  const png = await page.screenshot({ clip: await page.locator(".view3d canvas").boundingBox() });
  await fade("");
  return JSON.parse(await page.evaluate(samplePng, png.toString("base64")));
}

/** Runs in the page, which has a decoder. */
export async function samplePng(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data, width, height } = context.getImageData(0, 0, image.width, image.height);
  const pixels = [];
  for (let y = 4; y < height - 4; y += 4) {
    for (let at = 4 * (y * width + 4); at < 4 * ((y + 1) * width - 4); at += 16) {
      pixels.push([data[at], data[at + 1], data[at + 2]]);
    }
  }
  return JSON.stringify(pixels);
}

const differs = (a, b) => a.some((channel, index) => Math.abs(channel - b[index]) > 3);
export const share = (pixels, test) => pixels.filter(test).length / pixels.length;
export const covered = (pixels) => share(pixels, (pixel) => differs(pixel, BACKGROUND));
export const changed = (before, after) =>
  share(before, (pixel, index) => differs(pixel, after[index]));

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const addressOf = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));
export const valueOf = async (page, field) =>
  Number(await page.getByLabel(field, { exact: true }).inputValue());

export async function setLayer(page, name, shown) {
  await button(page, "Layers").click();
  await page.getByLabel(name, { exact: true }).setChecked(shown);
  await page.keyboard.press("Escape");
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The head of a handle. */
export const grip = (page, name) => page.locator(`[data-grip="${name}"] > :last-child`);

export async function drag(page, name, [across, down]) {
  await grip(page, name).waitFor();
  await drawn(page);
  const [x, y] = await middleOf(grip(page, name));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 3 });
  await page.mouse.up();
  return [x + across, y + down];
}
