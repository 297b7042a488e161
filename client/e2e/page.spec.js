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

test("a download that fails is reported with its cause", async ({ launch, server }) => {
  const player = await launch();
  await player.page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await player.page.goto(server.url);
  await expect(player.page.getByRole("alert")).toContainText("could not be loaded");
  await expect(player.page.locator("#detail")).toContainText("503");
  expect(player.errors.splice(0)).toEqual([expect.stringContaining("503")]);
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
