// The stick and the arc of buttons, and the camera that follows the fighters.

import { expect, test } from "./harness.js";
import { Thumbs } from "./thumbs.js";

const [UPRIGHT, SIDEWAYS] = [{ width: 390, height: 844 }, { width: 844, height: 390 }];

async function openPhone(launch, server, viewport, settings) {
  const player = await (await launch({ viewport, deviceScaleFactor: 0.3, hasTouch: true, isMobile: true })).takeClock();
  await player.page.addInitScript(() => (navigator.vibrate = () => Boolean((window.vibrations = (window.vibrations ?? 0) + 1))));
  if (settings) await player.prefer(settings);
  return (await player.loadDice()).open(server.url);
}

/** Player 1's figure in a row of the result card. */
const statistic = (texts, name) => Number(texts[texts.lastIndexOf(name) + 1]);

for (const viewport of [UPRIGHT, SIDEWAYS]) {
  test(`two thumbs win a match with a throw and a true combo at ${viewport.width}×${viewport.height}`, async ({ launch, server }) => {
    const player = await openPhone(launch, server, viewport);
    await player.click("START FIGHT");
    await player.sees("KNIGHT", "YOU", "VS", "NINJA", "CPU · BEGINNER");
    await player.skipVersusCard();
    const thumbs = await Thumbs.of(player);
    let [hasThrown, wasCelebrated] = [false, false];
    for (let fight; !({ fight } = await player.state()).fight.result; ) {
      const [own, other] = fight.fighters;
      const isReady = Math.abs(other.x - own.x) < 60 && own.state === "free" && other.y === 0;
      await thumbs.push(isReady ? undefined : other.x > own.x ? "right" : "left");
      if (!isReady) await player.advance(14, 14);
      else if (!hasThrown) hasThrown = await thumbs.tap("THROW", 28).then(async () => (await player.state()).fight.fighters[1].state === "held");
      else for (const button of ["PUNCH", "KICK", "SPECIAL"]) await thumbs.tap(button, 20);
      wasCelebrated ||= (await player.texts()).includes("HITS");
    }
    await thumbs.push();
    await player.advance(28, 28);
    expect(await player.texts(), "nothing that starts again lies under a late thumb").not.toContain("RESET");
    await player.advanceUntil("REMATCH");
    const texts = await player.texts();
    expect(texts).toEqual(expect.arrayContaining(["KNIGHT WINS", "SET 1 – 0"]));
    expect([statistic(texts, "DAMAGE"), statistic(texts, "THROWS") > 0, statistic(texts, "BEST COMBO") > 1, wasCelebrated]).toEqual([100, true, true, true]);

    await player.advance(84, 28);
    await player.click("REMATCH");
    await player.until(({ fight }) => !fight.result);
    expect(await player.page.evaluate(() => [visualViewport.scale, scrollY, window.vibrations > 5])).toEqual([1, 0, true]);
  });
}

test("two thumbs can do each kind of command", async ({ launch, server }) => {
  const player = await openPhone(launch, server, SIDEWAYS);
  await player.click("TRAINING", "START FIGHT");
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
});

test("a button that is dragged in the editor stays there, and still works", async ({ launch, server }) => {
  const player = await openPhone(launch, server, SIDEWAYS);
  await player.click("SETTINGS", "TOUCH", "Vibrate", "MOVE THE BUTTONS…");
  await player.advance(84, 28);
  const [thumbs, place] = [await Thumbs.of(player), { x: 500, y: 340 }];
  await thumbs.drag(thumbs.places.PUNCH, place);
  await player.click("DONE");
  await (await player.open(server.url)).click("TRAINING", "START FIGHT");
  expect(await player.find("PUNCH")).toMatchObject(place);
  await player.tap(place);
  await player.advance(2);
  expect([(await player.state()).fight.fighters[0].state, await player.page.evaluate(() => window.vibrations)]).toEqual(["attacking", undefined]);
});

test("the touch buttons fade once a key is used, and a touch brings them back", async ({ launch, server }) => {
  const player = await openPhone(launch, server, SIDEWAYS);
  await player.click("TRAINING", "START FIGHT");
  await player.sees("PUNCH");
  expect(await player.texts()).not.toContain("Sword Jab");
  await player.press("KeyD");
  await player.advance(84, 28);
  await player.sees("J", "Sword Jab", "MENU");
  expect(await player.texts()).not.toContain("PUNCH");
  await player.restFinger();
  await player.advance(84, 28);
  await player.sees("PUNCH");
});

test("the following camera makes close fighters large, and changes no checksum", async ({ launch, server }) => {
  const [shares, checksums] = [[], new Set()];
  for (const [viewport, camera] of [[UPRIGHT], [SIDEWAYS, "follow"], [{ width: 1280, height: 720 }, "follow"], [UPRIGHT, "fixed"]]) {
    const player = await openPhone(launch, server, viewport, camera && { camera });
    await player.click("TRAINING", "START FIGHT");
    await player.closeIn();
    await player.land(["KeyJ"], 8);
    await player.advance(336, 28);
    const { heights_px, fight } = await player.state();
    shares.push(Math.min(...heights_px) / viewport.height);
    checksums.add(fight.checksum);
    await player.close();
  }
  expect([shares[0] >= 0.15, shares[1] >= 0.35, shares[2] >= 0.35, shares[3] < 0.1], String(shares)).toEqual([true, true, true, true]);
  expect(checksums.size).toBe(1);
});
