// What the tests of a cave's page share.

export const drawn = (page, seed) => page.locator(`.cave-canvas[data-seed="${seed}"]`).waitFor();

export const status = (page, state, standing = "current") =>
  page.locator(`.cave-status[data-state=${state}][data-standing=${standing}]:visible`);

/** Keeps the server from answering a route until the function that it gives is called. */
export async function stall(page, route) {
  let answer;
  const allowed = new Promise((resolve) => (answer = resolve));
  await page.route(`**/api/${route}`, (call) => allowed.then(() => call.continue()));
  return answer;
}
