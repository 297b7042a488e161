import { expect, test } from "./harness.js";

test("the page shows its title and progress while the game downloads", async ({ launch, server }) => {
  const { page } = await launch();
  const network = await page.context().newCDPSession(page);
  const limit = (downloadThroughput) =>
    network.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput, uploadThroughput: -1 });
  await limit(100_000);
  await page.goto(server.url, { waitUntil: "commit" });
  await expect(page.getByRole("heading")).toHaveText("CLASH CIRCUIT");
  await expect(page.getByRole("status")).toHaveText(/Loading… [1-9]\d?%/);
  await limit(-1);
  await expect(page.locator("#cover")).toBeHidden();
});

test("a browser without WebGL2 is told so", async ({ launch, server }) => {
  const { page } = await launch({ flags: ["--disable-webgl2"] });
  await page.goto(server.url);
  await expect(page.getByRole("alert")).toContainText("needs WebGL2");
});

/** In the page: the loader's waits between tries take no time, and `window.stall()` ends its wait for a download. */
function skipWaits() {
  const native = setTimeout;
  window.setTimeout = (act, ms, ...rest) => {
    if (ms === 30_000) window.stall = () => act(...rest);
    return native(act, [1000, 2000, 4000, 8000, 15_000].includes(ms) ? 0 : ms, ...rest);
  };
}

test("a script that fails, a script that stalls and a failed wasm are each tried again, and the link is kept", async ({ launch, server }) => {
  const player = await launch();
  player.excused = /ERR_FAILED/;
  await player.page.addInitScript(skipWaits);
  const abort = (route) => route.abort();
  // The reload that this brings about may come before the page has answered.
  const stall = () => player.page.evaluate(() => window.stall()).catch(() => {});
  const faults = [["cover.js", abort], ["pads.js", stall], ["game_bg.wasm", abort]];
  let loads = 0;
  await player.page.route("**/*", (route) => {
    loads += Number(route.request().isNavigationRequest());
    const [name, fail] = faults[loads - 1] ?? [];
    return name && route.request().url().endsWith(name) ? fail(route) : route.continue();
  });
  await player.page.goto(`${server.url}#key=00`, { waitUntil: "commit" });
  const isRefused = () => window.clash?.().texts.some(({ text }) => text.startsWith("That link is damaged"));
  await expect.poll(() => player.page.evaluate(isRefused).catch(() => false)).toBe(true);
  expect(loads).toBe(4);
});

test("a download that keeps failing is given up, with its cause, in the player's language", async ({ launch, server }) => {
  const player = await launch({ locale: "de" });
  player.excused = /503/;
  await player.page.addInitScript(skipWaits);
  let loads = 0;
  player.page.on("request", (request) => (loads += Number(request.isNavigationRequest())));
  await player.page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await player.page.goto(server.url, { waitUntil: "commit" });
  await expect(player.page.getByRole("alert")).toContainText("konnte nicht geladen werden");
  await expect(player.page.locator("#detail")).toContainText("503");
  expect(loads).toBe(6);
});

test("a crash is reported, with a way to start again", async ({ launch, server }) => {
  const player = await launch();
  // With its canvas gone from under it, the engine panics as it starts.
  await player.page.addInitScript(() => (Document.prototype.querySelector = () => null));
  await player.page.goto(server.url);
  await expect(player.page.getByRole("alert")).toContainText("the game has crashed");
  await expect(player.page.getByRole("button", { name: "RELOAD" })).toBeVisible();
  expect(player.errors.splice(0)[0]).toContain("panicked");
});
