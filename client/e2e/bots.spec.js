// Bots in a room, and a network that is dropped on the game.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "./harness.js";

const EXAMPLE = `bot:python3 '${fileURLToPath(new URL("../../tools/python/examples/bot.py", import.meta.url))}'`;
const NETWORK = readFileSync(new URL("../../networks/rules-3.network", import.meta.url));
const SHORT = "--rounds 1 --hp 12";

test("the example bot beats a person who stands still, is labelled BOT, and changes no rating", async ({ launch, server, startDesktop }) => {
  const link = `${server.url}?room=BOTS`;
  const bot = await startDesktop(link, `${SHORT} --name Robo`, { cpu: EXAMPLE });
  const player = await (await launch()).open(link);
  await player.sees("BOT Robo IS SET");
  await player.readyAgainstOpponent();
  await player.until(({ screen, texts }) => screen === "fight" && texts.some(({ text }) => /^BOT Robo/i.test(text)));
  expect(await bot.done).toMatchObject([{ winner: "p1", seat: 0, desyncs: 0 }]);
  expect(bot.remarks).toContain("Won!");
  await player.until(({ net }) => net.record.standings.length === 2);
  const standings = (await player.state()).net.record.standings.toSorted((a, b) => b.wins - a.wins);
  expect(standings).toMatchObject([{ name: "Robo", is_bot: true, wins: 1 }, { is_bot: false, losses: 1, rating: 1500 }]);
});

for (const [kind, cpu, remark] of [
  ["prints nonsense", "bot:while read -r line; do echo dance; done", /Standing still.*answered "dance"/],
  ["dies", "bot:read -r line; exit 3", /Standing still.*ended before its matches did/],
  ["is silent", "bot:cat > /dev/null", /gave no answer/],
  ["is slow", "bot:while read -r line; do sleep 0.3; echo toward; done", /too slow for \d+ of \d+ decisions/],
]) {
  test(`a bot that ${kind} is told so, and its opponent's match is fought to its end`, async ({ server, startDesktop }) => {
    const link = `${server.url}?room=BOTS`;
    const opponent = await startDesktop(link, SHORT, { cpu: "hard" });
    const bot = await startDesktop(link, "", { cpu });
    expect(await opponent.done).toMatchObject([{ winner: "p1", desyncs: 0 }]);
    await bot.done.catch(() => {});
    expect(bot.remarks.join("\n")).toMatch(remark);
  });
}

test("a bot whose command is wrong ends the client", async ({ server, startDesktop }) => {
  const bot = await startDesktop(`${server.url}?room=BOTS`, "", { cpu: "bot:no-such-program" });
  await expect(bot.done).rejects.toThrow(/the bot `no-such-program` ended .* 127/);
});

test("a dropped network is fought, and one that is cut short is refused", async ({ launch, server }) => {
  const player = await (await (await launch()).takeClock()).open(server.url);
  await player.drop(NETWORK.subarray(0, 5000));
  await player.sees("This network is damaged, cut short or too large.");
  await player.drop(NETWORK);
  await player.sees("CPU NETWORK");
  await player.skipVersusCard();
  await player.advanceUntil("REMATCH");
  expect((await player.state()).fight.result).toBe("p2");
});
