// How long an invitation takes to reach READY on a phone's network, beside the bare transfer of its bytes.

import { once } from "node:events";
import { createServer } from "node:http";
import { Player, startServer } from "./harness.js";
import { WHOLE_BROWSER } from "./player.js";

const NETWORK = { offline: false, latency: 170, downloadThroughput: 9e6 / 8, uploadThroughput: 1.5e6 / 8 };
const VISITS = 5;

/** Runs `use` in a new, whole Chromium on that network. It is given a way to ask how many bytes have arrived. */
async function onSlowNetwork(use) {
  const player = await Player.launch({ ...WHOLE_BROWSER, viewport: { width: 390, height: 844 }, serviceWorkers: "allow" });
  const devtools = await player.page.context().newCDPSession(player.page);
  let bytes = 0;
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => (bytes += encodedDataLength));
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", NETWORK);
  return use(player, () => bytes).finally(player.close);
}

function followInvitation(link) {
  return onSlowNetwork(async ({ page }, received) => {
    await page.addInitScript(() => {
      const look = () => {
        const { texts = [], net } = window.clash?.() ?? {};
        if (Number.isInteger(net?.seat) && texts.some(({ text }) => text === "READY")) window.readyMs = performance.now();
        else requestAnimationFrame(look);
      };
      look();
    });
    await page.goto(link, { waitUntil: "commit" });
    const ms = await (await page.waitForFunction(() => window.readyMs, null, { polling: 100 })).jsonValue();
    const files = await page.evaluate(() => [...new Set(performance.getEntriesByType("resource").map(({ name }) => name))]);
    return { ms, files, bytes: received() };
  });
}

/** Fetches files all at once from an empty page, and does nothing with them. */
function fetchMs(emptyPage, files) {
  return onSlowNetwork(async ({ page }) => {
    await page.goto(emptyPage);
    return page.evaluate(async (files) => {
      const began = performance.now();
      await Promise.all(files.map(async (file) => (await fetch(file)).arrayBuffer()));
      return performance.now() - began;
    }, files);
  });
}

/** The same for one file of this many bytes. It is quicker, since Chromium's throttle stands idle while brotli is unpacked. */
async function plainFileMs(bytes) {
  const server = createServer(({ url }, response) => response.end(url === "/file" ? Buffer.alloc(bytes) : "<link rel=icon href=data:,>"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return fetchMs(`http://127.0.0.1:${server.address().port}/`, ["file"]).finally(() => server.close());
}

export async function measureLinkToFight() {
  const [server, visits, plainTimes] = [await startServer(), [], []];
  while (visits.length < VISITS) {
    const room = `LOAD${visits.length}`;
    // The friend who sent the link is already waiting.
    const friend = await (await Player.launch()).open(`${server.url}?room=${room}`);
    await friend.until(({ net }) => net?.seat === 0);
    await friend.page.evaluate(() => (window.requestAnimationFrame = () => {}));
    visits.push(await followInvitation(`${server.url}?room=${room}`).finally(friend.close));
    plainTimes.push(await plainFileMs(visits.at(-1).bytes));
  }
  const { ms, files, bytes } = visits.toSorted((first, second) => first.ms - second.ms)[VISITS >> 1];
  const bareTimes = [await fetchMs(`${server.url}health`, files), plainTimes.toSorted((first, second) => first - second)[VISITS >> 1]];
  const [same, plain] = bareTimes.map((bareMs) => `${bareMs.toFixed(0)} ms, ratio ${(ms / bareMs).toFixed(2)}`);
  console.log(`Link to fight: ${(bytes / 1e6).toFixed(3)} MB; READY after ${ms.toFixed(0)} ms; the same files ${same}; one plain file ${plain}`);
  await server.stop();
}
