// The main stories in Firefox and WebKit.

import { ENGINES } from "./engines.js";
import { expect, expectEqualChecksums, lab, needRoot, replayLink, test } from "./harness.js";

const GOLDEN = new URL("../../shared/tests/replays/duel.clash", import.meta.url).pathname;

/** WebKit shrinks a picture by sampling it, so one pixel would not be its average. */
async function brightness(player) {
  const channels = [...(await player.pixels({ width: 32 }))].filter((_, place) => place % 4 !== 3);
  return channels.reduce((sum, channel) => sum + channel) / channels.length;
}

for (const engine of Object.keys(ENGINES)) {
  test(`${engine}: a Versus match in Neon, another in Ink, and a replay that ends on its recorded values`, async ({ launch, server }) => {
    const player = await (await launch({ engine })).open(server.url);
    await player.click("START FIGHT");
    await player.until(({ fight }) => fight?.tick > 0);
    expect(await brightness(player)).toBeLessThan(100);
    await player.brawl(0, ({ screen }) => screen === "result");
    await player.sees("Press R or tap RESET to rematch.");

    await player.page.evaluate(() => localStorage.setItem("clash-circuit/settings.toml", 'look = "ink"'));
    await (await player.open(server.url)).click("START FIGHT");
    await player.until(({ fight }) => fight?.tick > 0);
    expect(await brightness(player)).toBeGreaterThan(130);

    const { checksum, ticks } = lab("replay", GOLDEN, "--json");
    await player.page.goto("about:blank");
    await (await player.open(await replayLink(server, GOLDEN))).click("PAUSE");
    const end = (await player.state()).texts.findLast(({ text }) => /^\d+:\d\d$/.test(text));
    await player.page.mouse.click(end.x + 4, end.y + 4);
    const { fight } = await player.until(({ screen }) => screen === "result");
    expect([fight.tick + 1, fight.checksum]).toEqual([ticks, checksum]);
  });
}

// Debian's WebKit has no WebRTC.
for (const [first, second, path] of [["Firefox", "Chromium", "direct"], ["WebKit", "Firefox", "relay"]]) {
  test(`${first} fights ${second} on the ${path} path, with equal checksums`, async ({ launch, server }) => {
    const players = [];
    for (const engine of [first, second]) players.push(await (await launch({ engine })).open(`${server.url}?room=test`));
    for (const player of players) await player.readyAgainstOpponent();
    await Promise.all(players.map(async (player) => {
      const { net } = await player.until(({ net }) => net.confirmed_tick > 0);
      await player.brawl(net.seat, ({ fight, net }) => net.confirmed_tick > 600 && fight.fighters.some(({ hp }) => hp < 80));
    }));
    await expectEqualChecksums(players, path);
  });
}

test("Firefox reaches a desktop through the built-in TURN server", async ({ launch, serve, startDesktop }, info) => {
  // Firefox takes no TURN server on loopback.
  needRoot(info);
  const link = `${(await serve("--listen", "0")).url}?room=test`;
  await startDesktop(link);
  const player = await (await launch({ engine: "Firefox", prefs: { "media.peerconnection.ice.relay_only": true } })).open(link);
  await player.readyAgainstOpponent();
  await player.until(({ net }) => net.via === "turn" && net.confirmed_tick > 120);
});
