// The stick and the arc of buttons, under real fingers.

import { expect, test } from "./harness.js";
import { Thumbs } from "./thumbs.js";

test("two thumbs can do each kind of command, which vibrates and neither zooms nor scrolls", async ({ launch, server }) => {
  const player = await (await launch({ viewport: { width: 844, height: 390 }, deviceScaleFactor: 0.3, hasTouch: true, isMobile: true })).takeClock();
  await player.page.addInitScript(() => (navigator.vibrate = () => Boolean((window.vibrations = (window.vibrations ?? 0) + 1))));
  await (await player.open(server.url)).click("TRAINING", "START FIGHT");
  const thumbs = await Thumbs.of(player);
  const commands = [
    ["Greave Cutter", "down", "KICK"],
    ["Air Shield Kick", "up", "KICK"],
    ["Shield Rush", "far right", "PUNCH"],
    ["Parry", "left", "SPECIAL"],
    ["Lion Rampant", undefined, "BLOCK", "SPECIAL"],
  ];
  for (const [move, way, ...buttons] of commands) {
    await thumbs.push(way);
    await player.advance(8);
    const begun = [];
    for (const button of buttons) {
      await thumbs.hold(button);
      await player.advance(1);
      begun.push(...(await player.state()).fight.events.filter(({ kind }) => kind === "attack").map((event) => event.move));
    }
    expect(begun).toEqual([move]);
    await thumbs.hold().then(() => thumbs.push());
    await player.advance(168, 28);
  }
  for (let taps = 0; taps < 3; taps++) await thumbs.tap("PUNCH", 14);
  expect(await player.page.evaluate(() => [visualViewport.scale, scrollY, window.vibrations > 5])).toEqual([1, 0, true]);
});
