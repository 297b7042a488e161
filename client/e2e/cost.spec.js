// What a frame asks of the GPU, and how soon it answers. These count, and time nothing.

import { expect, lab, replayLink, test } from "./harness.js";
import { countWork, framesToAnswer, playFrames } from "./probes.js";

test("a key shows in the next frame's picture, or the one after on a display faster than the ticks", async ({ launch, server }) => {
  const player = await (await (await launch()).takeClock()).prefer({ adaptive_resolution: false });
  await (await player.open(server.url)).click("TRAINING", "START FIGHT");
  for (const [hertz, most] of [[60, 1], [120, 1], [144, 2]]) {
    for (let press = 0; press < 4; press++) expect(await framesToAnswer(player, hertz), `${hertz} Hz`).toBeLessThanOrEqual(most);
  }
});

test("draw calls do not grow with particles, and no hit, K.O. or change of look needs a new shader", async ({ launch, server }, info) => {
  const [file, player] = [info.outputPath("fight.clash"), await (await launch({ viewport: { width: 320, height: 180 } })).takeClock()];
  const { ticks } = lab("spar", file);
  await countWork(player);
  await player.open(await replayLink(server, file));
  const shaderWork = () => player.page.evaluate(() => [window.counts.shaders, window.counts.programs.size]);
  const atStart = await shaderWork();

  await player.advance(ticks - 300, 28);
  const frames = await playFrames(player, 170);
  const [draws, shapes] = [frames.map(({ draws }) => draws), frames.map(({ shapes }) => shapes)];
  expect(Math.max(...shapes)).toBeGreaterThan(Math.min(...shapes) + 100);
  expect(new Set(draws.map((count) => count - Math.min(...draws))), "the negative is one more").toEqual(new Set([0, 1]));

  await player.click("MENU", "SETTINGS");
  await player.choose("Look", "INK");
  expect(await shaderWork()).toEqual(atStart);
});

test("slow frames lower the resolution, and not the speed", async ({ launch, server }) => {
  const player = await (await launch()).takeClock();
  await countWork(player);
  await (await player.open(server.url)).click("TRAINING", "START FIGHT");
  const { tick } = (await player.state()).fight;
  await playFrames(player, 60, 20);
  const width = () => player.page.evaluate(() => document.getElementById("game").width);
  expect([await width(), (await player.state()).fight.tick - tick]).toEqual([345, expect.closeTo(360, -0.5)]);
  await player.click("MENU");
  await expect.poll(width).toBe(480);
});
