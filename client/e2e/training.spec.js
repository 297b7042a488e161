// The training room's tools.

import { expect, lab, test } from "./harness.js";

const dummyAttacks = ({ fight }) => fight.fighters[1].state === "attacking";

test("the dummy is recorded, and plays it back from either side", async ({ player }) => {
  await player.click("TRAINING", "START FIGHT");
  const plain = await player.sees("TRAINING DUMMY", "TOOLS");
  expect(plain.texts.map(({ text }) => text)).not.toContain("DAMAGE");
  await player.click("TOOLS", "RECORD", "RECORD THIS SLOT");
  await player.sees("YOU ARE THE DUMMY. SLOT 1 RECORDS FROM YOUR FIRST INPUT");
  await player.keys.down("KeyA");
  await player.until(({ fight }) => fight.fighters[1].x < 640);
  await player.keys.up("KeyA");
  await Promise.all([player.until(dummyAttacks), player.press("KeyK")]);
  await player.click("STOP");
  await player.until(({ fight }) => fight.fighters[0].hp < 100);

  await player.press("KeyT");
  await player.click("ROOM");
  await player.choose("Sides at a reset", "SWAPPED");
  await player.click("APART");
  await player.until(({ fight: { fighters } }) => fighters[0].x === 720 && fighters[0].hp === 100 && fighters[1].x > 300);
  await player.until(({ fight }) => fight.fighters[0].hp < 100);
});

test("the overlays show a blocked jab's frame data, in ticks or frames, and survive a reset", async ({ player }) => {
  const jab = lab("frames", "--json")[0];
  await player.click("TRAINING", "START FIGHT", "TOOLS");
  await player.choose("Block", "ALWAYS");
  await player.click("DISPLAY", "Boxes", "Input history", "Damage, hit log", "Frame meter", "ROOM", "RIGHT");
  await player.until(({ fight }) => fight.fighters[1].x === 938);
  await player.press("KeyJ");
  await player.sees("STARTUP 8  ACTIVE 4  RECOVERY 10", `ADVANTAGE ${jab.on_block}  SAFE`, "P1  Sword Jab", "blocked");

  await player.click("TOOLS", "DISPLAY", "Count in", "BACK", "RESET");
  await player.sees("FRAME METER, IN FRAMES");
  await player.press("KeyJ");
  await player.sees("STARTUP 4  ACTIVE 2  RECOVERY 5", `ADVANTAGE ${jab.on_block / 2}  SAFE`);
});

test("time steps back and forward to the same state, loads a saved one, and is scrubbed on the hit sheet", async ({ player }) => {
  await player.click("TRAINING", "START FIGHT", "TOOLS", "DISPLAY", "Hit sheet", "ROOM", "CENTRE");
  await player.until(({ fight }) => fight.fighters[1].x === 510);
  await player.press("KeyL");
  await player.sees("METEOR SLASH  ·  TIER 2", "Anticipation", "Hit-stop", "Negative", "Shockwave", "Camera", "Whoosh", "Tail");
  await player.press("KeyF");
  const { fight: stopped } = await player.sees("PLAY");
  const reaches = (tick) => player.until(({ fight }, tick) => fight.tick === tick, tick);
  await player.press("Digit5", "Comma", "Comma", "Comma");
  expect((await reaches(stopped.tick - 3)).fight.checksum).not.toBe(stopped.checksum);
  await player.click("STEP", "STEP", "STEP");
  expect((await reaches(stopped.tick)).fight).toEqual(stopped);

  const lane = await player.find("Anticipation");
  await player.page.mouse.move(lane.x, lane.y);
  await player.page.mouse.down();
  await player.until(({ fight }) => fight.fighters[1].hp === 100);
  await player.page.mouse.move(lane.x + 100, lane.y);
  await player.until(({ fight }) => fight.fighters[1].hp === 76);
  await player.page.mouse.up();
  await player.press("Digit6");
  expect((await reaches(stopped.tick)).fight).toEqual(stopped);
});

test("a trial is demonstrated, dropped, and completed, and that is kept", async ({ player, server }) => {
  await player.click("TRAINING", "START FIGHT", "TOOLS", "TRIALS", "FIRST LESSON");
  await player.sees("Walk up to the dummy.");
  await player.keys.down("KeyD");
  await player.sees("LESSON  2 OF 9");
  await player.keys.up("KeyD");

  await player.click("TOOLS", "STUNNER", "DEMO");
  await player.until(({ fight }) => fight.fighters[1].hp < 70);
  await player.sees("LEAVE NO GAP");
  const charge = async () => {
    await player.until(({ fight }) => fight.fighters[1].hp === 100);
    await player.keys.down("KeyI");
    const { fight } = await player.until(({ fight }) => fight.fighters[0].state === "attacking");
    await player.until(({ fight }, began) => fight.tick > began + 80, fight.tick);
    await player.keys.up("KeyI");
  };
  await charge();
  await player.sees("DROPPED: TOO SLOW");

  // Timing is only reliable with the clock in hand.
  await player.takeClock();
  await (await player.open(server.url)).click("TRAINING", "START FIGHT", "TOOLS", "TRIALS", "FULL CHAIN");
  for (const key of ["KeyJ", "KeyK", "KeyL"]) {
    await player.land([key], 8);
    await player.advance(6);
  }
  await player.sees("COMPLETE");
  await (await player.open(server.url)).click("TRAINING", "START FIGHT", "TOOLS", "TRIALS");
  await player.sees("FULL CHAIN  ·  DONE", "STUNNER");
});
