// What a frame asks of the GPU, and how soon it answers. These count, and time nothing.

import { busyFights, classicFights, expect, lab, replayLink, test } from "./harness.js";
import { countFragments, countWork, framesToAnswer, measureOverdraw, measureOverdrawOf, playFrames } from "./probes.js";
import { tour } from "./tour.js";

test("a key shows in the next frame's picture, or the one after on a display faster than the ticks", async ({ launch, server }) => {
  const player = await (await (await launch({ paints: true })).takeClock()).prefer({ adaptive_resolution: false });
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

test("a menu or lobby at rest is drawn at most 30 times a second, and one in use in every frame", async ({ launch, server }) => {
  const player = await (await launch()).takeClock();
  await countWork(player);
  await player.open(server.url);
  /** The display's own times of the frames that were drawn, out of 20. */
  const drawnFrames = async () => {
    await player.page.evaluate(() => window.counts.frameTimes.clear());
    await player.frames(20);
    return player.page.evaluate(() => [...window.counts.frameTimes]);
  };
  for (const label of ["ONLINE", "START FIGHT"]) {
    await player.click(label);
    expect((await drawnFrames()).length).toBeGreaterThan(18);
    await player.advance(180, 20);
    const times = await drawnFrames();
    expect(Math.min(...times.slice(1).map((time, place) => time - times[place]))).toBeGreaterThan(32);
    expect(times.length).toBeGreaterThan(7);
  }
});

for (const [look, width, height] of [["neon", 844, 390], ["ink", 390, 844]]) {
  test(`in ${look} at ${width}×${height}, no screen and no busy fight shades three fragments a pixel`, { tag: "@system" }, async ({ launch, server }, info) => {
    const player = await (await launch({ viewport: { width, height }, hasTouch: true, isMobile: true })).takeClock();
    await countFragments(await (await player.loadDice()).prefer({ look, rooftop_look: look, adaptive_resolution: false }));
    const overdraw = {};
    await tour(await player.open(server.url), async (name) => (overdraw[name] = (await measureOverdraw(player)).mean));
    for (const { name, mean } of await measureOverdrawOf(player, await busyFights(server, info.project.outputDir))) overdraw[name] = mean;
    expect(Object.entries(overdraw).filter(([, count]) => !(count >= 1 && count < 3))).toEqual([]);
  });
}

for (const look of ["neon", "ink"]) {
  test(`nor, in ${look}, does the fullest scene: a roof in Classic, with no touch buttons to make the arena smaller`, async ({ launch, server }) => {
    const player = await (await launch({ viewport: { width: 844, height: 390 } })).takeClock();
    await countFragments(await player.prefer({ rooftop_look: look, adaptive_resolution: false }));
    const [{ mean }] = await measureOverdrawOf(player, { roof: (await classicFights(server))["full roof"] });
    expect(mean).toBeGreaterThan(2);
    expect(mean).toBeLessThan(3);
  });
}
