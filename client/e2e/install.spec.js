// What lasts between visits: settings, and the game itself.

import { once } from "node:events";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer, get } from "node:http";
import { expect, test } from "./harness.js";
import { WHOLE_BROWSER } from "./player.js";

const release = (player) => player.page.evaluate(() => document.querySelector("[name=clash-release]").content);
const WITH_WORKER = { serviceWorkers: "allow" };
const installed = (player) => expect.poll(() => player.page.evaluate(async () => (await navigator.serviceWorker.ready).active.state)).toBe("activated");

test("with storage blocked the game starts, plays, and says that settings will not last", async ({ launch, server }) => {
  const player = await launch();
  await player.page.addInitScript(() => {
    const get = () => { throw new DOMException("blocked", "SecurityError"); };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await (await player.open(server.url)).click("MAGE");
  await player.sees("Settings cannot be saved here, and last until you leave.");
  await player.click("START FIGHT");
  await player.until(({ fight }) => fight?.tick > 0 && fight.fighters[0].fighter === "mage");
});

test("a damaged entry falls back by itself and says so, and the original is kept", async ({ launch, server }) => {
  const player = await (await (await launch()).prefer({ fighter: "ninja", music_volume: "loud" })).open(server.url);
  await player.sees("Some settings could not be read, and were reset: music_volume.");
  expect(await player.page.evaluate(() => localStorage["clash-circuit/settings.damaged.toml"])).toContain("loud");
  await player.click("START FIGHT");
  await player.until(({ fight }) => fight?.fighters[0].fighter === "ninja");
});

test("after one visit it can be installed, and starts with no network", async ({ launch, server }) => {
  const player = await (await launch({ ...WHOLE_BROWSER, ...WITH_WORKER })).open(server.url);
  await installed(player);
  const devtools = await player.page.context().newCDPSession(player.page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await server.stop();
  player.excuseRefusedConnections();
  await (await player.open(server.url)).click("START FIGHT");
  await player.until(({ fight }) => fight?.tick > 0);
});

test("a new release replaces the kept one whole, and never in mid-match", async ({ launch, serve }, info) => {
  const first = await serve();
  const player = await (await launch(WITH_WORKER)).open(first.url);
  await installed(player);
  await (await player.open(first.url)).click("TRAINING", "START FIGHT");
  const [old, folder] = [await release(player), info.outputPath("web")];

  await cp(process.env.CLASH_WEB, folder, { recursive: true });
  for (const file of ["index.html", "worker.js"].map((name) => `${folder}/${name}`)) {
    await writeFile(file, (await readFile(file, "utf8")).replace(old, "the-next-release"));
    await Promise.all([".br", ".gz"].map((suffix) => rm(file + suffix)));
  }
  await first.stop();
  await serve("--web", folder, "--listen", new URL(first.url).host);
  const isWaiting = () => player.page.evaluate(async () => Boolean((await (await navigator.serviceWorker.ready).update()).waiting));
  await expect.poll(isWaiting).toBe(true);
  await player.until(({ fight }, tick) => fight.tick > tick + 240, (await player.state()).fight.tick);
  expect(await release(player)).toBe(old);

  await player.press("Escape");
  const { x, y } = await player.find("QUIT TO MENU");
  await Promise.all([player.page.waitForEvent("load"), player.page.mouse.click(x, y)]);
  await player.page.locator("#cover").waitFor({ state: "hidden", timeout: 90_000 });
  expect([await release(player), (await player.page.evaluate(() => caches.keys())).length]).toEqual(["the-next-release", 1]);
});

test("the About page opens the host's links, and an invitation has a picture", async ({ launch, serve, server }) => {
  const host = await serve("--link", `Our club=${server.url}health`);
  const player = await (await launch(WITH_WORKER)).open(`${host.url}?room=test`);
  const picture = await fetch(await player.page.locator("[property='og:image']").getAttribute("content"));
  expect(picture.headers.get("content-type")).toBe("image/jpeg");
  await player.click("BACK", "ABOUT");
  const [opened] = await Promise.all([player.page.context().waitForEvent("page"), player.click("Our club")]);
  await expect(opened.locator("body")).toHaveText("ok");
});

for (const hasWorker of [true, false]) {
  test(`the wasm crosses the network once in two visits, ${hasWorker ? "with" : "without"} a service worker`, async ({ launch, server }) => {
    const statuses = [];
    const proxy = createServer((asked, answer) => get(new URL(asked.url, server.url), { headers: asked.headers }, (response) => {
      if (asked.url.endsWith(".wasm")) statuses.push(response.statusCode);
      response.pipe(answer.writeHead(response.statusCode, response.headers));
    }));
    await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
    // Only a browser with a profile has a cache on disk, which a file of this size needs.
    const [url, player] = [`http://127.0.0.1:${proxy.address().port}/`, await launch({ withTabs: true })];
    if (!hasWorker) await player.page.addInitScript(() => delete Navigator.prototype.serviceWorker);
    await player.open(url);
    if (hasWorker) await installed(player);
    await player.open(url);
    expect(statuses.filter((status) => status !== 304)).toEqual([200]);
  });
}
