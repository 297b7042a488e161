// Endless waves, with a friend.

import { expect, test } from "./harness.js";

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
