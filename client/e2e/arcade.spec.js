// The ladder, from its first stage to an ending.

import { expect, test } from "./harness.js";

const TINY = { viewport: { width: 160, height: 90 } };
const stored = ({ page }) => page.evaluate(() => JSON.parse(localStorage.getItem("clash-circuit/arcade.json")));

/** Plays the stage that is on the ladder, and returns to the ladder. */
async function playStage(player, label) {
  await player.click(label);
  await player.until(({ screen }) => screen === "fight");
  await player.rush(({ screen }) => screen !== "fight");
  while ((await player.state()).screen !== "arcade") {
    await player.advance(112, 28);
    await player.press("KeyR");
  }
  await player.advance(84, 28);
}

test("Arcade is finished with a reload halfway, and leaves an ending, a record and new colours", async ({ launch, server }) => {
  test.slow();
  const player = await (await (await launch(TINY)).takeClock()).loadDice();
  await (await player.open(server.url)).click("ARCADE", "START FIGHT");
  await player.sees("KNIGHT  ·  STAGE 1 OF 8  ·  0 POINTS", "MIRROR", "ROOFTOP", "WARDEN");
  for (let run, hasReloaded = false; ({ run } = await stored(player)).run.stage < 8; ) {
    expect(run.continues).toBeLessThan(30);
    if (run.stage === 4 && !hasReloaded) {
      hasReloaded = true;
      await (await player.open(server.url)).click("MAGE", "ARCADE", "START FIGHT");
      await player.sees(`KNIGHT  ·  STAGE 5 OF 8  ·  ${run.score} POINTS`, "FROST");
    }
    await playStage(player, run.has_lost ? "CONTINUE" : "FIGHT");
  }

  const { run, records } = await stored(player);
  await player.advance(168, 28);
  await player.sees("ARCADE CLEARED", "The Knight takes its post, and lets every challenger in.", String(run.score));
  expect(records).toMatchObject([{ fighter: "knight", stages: 8, score: run.score }]);
  await player.click("DONE");
  await player.sees("MAGE  ·  STAGE 1 OF 8  ·  0 POINTS", "1.  Knight", String(run.score));
  expect((await stored(player)).wardrobes.knight.worn).toBe(run.continues > 0 ? "shadow" : "gold");
});

test("a key that is still being tapped spends no continue, and closes no ending", async ({ launch, server }) => {
  const player = await (await (await launch(TINY)).takeClock()).open(server.url);
  for (const stage of [7, 8]) {
    const run = { fighter: "ranger", seed: 1, stage, score: 5000, continues: 0, retries: 0, has_lost: stage < 8 };
    await player.page.evaluate((run) => localStorage.setItem("clash-circuit/arcade.json", JSON.stringify({ version: 1, run })), run);
    await (await player.open(server.url)).click("ARCADE");
    for (let taps = 0; taps < 6; taps++) {
      await (taps === 0 ? player.click("START FIGHT") : player.press("Enter"));
      await player.advance(24, 24);
    }
    expect((await stored(player)).run).toEqual(run);
  }
});

test("a damaged file is named and left as it is, and Arcade still plays", async ({ player, server }) => {
  await player.page.evaluate(() => localStorage.setItem("clash-circuit/arcade.json", '{"version":1,"run":'));
  await (await player.open(server.url)).click("ARCADE", "START FIGHT");
  await player.until(({ texts }) => texts.some(({ text }) => text.startsWith("arcade.json could not be read")));
  await player.click("FIGHT");
  await player.sees("Arcade");
  expect(await player.page.evaluate(() => localStorage.getItem("clash-circuit/arcade.json"))).toBe('{"version":1,"run":');
});
