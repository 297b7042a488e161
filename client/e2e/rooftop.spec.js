// Endless waves.

import { expect, test } from "./harness.js";

const shows = (words) => ({ texts }) => texts.some(({ text }) => text === words);

test("a run: waves, a kill-cam, a pause, the results, a kept best, its replay, and R to go again", async ({ launch, server }) => {
  const player = await (await launch({ viewport: { width: 320, height: 180 } })).takeClock();
  await (await player.loadDice()).open(server.url);
  await player.click("ROOFTOP", "START FIGHT");
  await player.sees("WAVE 1", "Rooftop", "3 LEFT");
  const [red, green, blue] = await player.pixels({ width: 1 });
  expect(Math.min(red, green, blue), "it is printed on paper").toBeGreaterThan(110);

  await player.rush(shows("LAST ONE"));
  await player.rush(({ fight }) => fight.rooftop.wave === 2);
  await player.press("KeyP");
  const { fight: paused } = await player.sees("PAUSED");
  await player.advance(28, 28);
  expect((await player.state()).fight.tick).toBe(paused.tick);
  await player.click("RESUME");

  while (!shows("GO AGAIN")(await player.state())) await player.advance(224, 28);
  await player.sees("A NEW BEST RUN", "KNOCKOUTS");
  const { score } = (await player.state()).fight.rooftop;
  expect(score).toBeGreaterThan(1000);
  await player.press("KeyR");
  await player.sees("WAVE 1", `BEST ${score}`);

  await (await player.open(server.url)).click("ROOFTOP", "OPTIONS");
  await player.sees("1.  Knight", String(score));
  await player.click("BACK", "REPLAYS", "RUN OVER");
  await player.sees("Replay", "PLAY AS P1");
});

test("two heroes on one keyboard, and an enemy as the dummy", async ({ player }) => {
  await player.click("ROOFTOP", "OPTIONS");
  await player.choose("Heroes", "TWO, HERE");
  await player.click("BACK", "START FIGHT");
  await player.keys.down("ArrowRight");
  await player.until(({ fight }) => fight?.fighters[1].fighter === "ninja" && fight.fighters[1].x > 1100 && fight.fighters[0].x < 920);
  await player.keys.up("ArrowRight");

  await player.press("Escape");
  await player.click("QUIT TO MENU", "QUIT TO MENU", "TRAINING", "START FIGHT", "TOOLS");
  await player.choose("Dummy", "BRUTE");
  await player.click("BACK");
  await player.sees("BRUTE", "78", "TRAINING DUMMY");
});

test("a friend joins a run by its link", async ({ launch, server, startDesktop }) => {
  const player = await (await (await launch()).prefer({ heroes: "two_online" })).open(server.url);
  await player.click("ROOFTOP", "START FIGHT");
  await player.sees("ROOFTOP, TOGETHER  ·  ENDLESS WAVES  ·  DELAY BY PING");
  const { net } = await player.until(({ net }) => net?.invite && net.roster?.host);
  const friend = await startDesktop(net.invite, "--cpu hard --rooftop --waves 1");
  await player.until(({ texts }) => texts.some(({ text }) => text.endsWith("IS SET")));
  await player.click("READY");
  const [[line], { fight }] = [await friend.done, await player.sees("GO AGAIN", "BEST RUNS, TWO HEROES")];
  expect([line.desyncs, line.winner, line.rooftop]).toEqual([0, "p1", fight.rooftop]);
});

test("two headless heroes clear three waves at 150 ms and 5% loss, with equal checksums", { tag: "@system" }, async ({ server, startDesktop }) => {
  const flags = "--cpu hard --rooftop --waves 3 --lag 75 --loss 5";
  const heroes = await Promise.all(["knight", "mage"].map((fighter) => startDesktop(`${server.url}?room=roof`, `${flags} --fighter ${fighter}`)));
  const [[first], [second]] = await Promise.all(heroes.map(({ done }) => done));
  expect(first).toMatchObject({ winner: "p1", desyncs: 0, checksum: second.checksum, rooftop: { wave: 3, enemies_left: 0 } });
  expect(first.rollback_max).toBeGreaterThan(0);
});
