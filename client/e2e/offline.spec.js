import { expect, test } from "./harness.js";

const TOUCH_BUTTONS = ["LEFT", "RIGHT", "JUMP", "BLOCK", "PUNCH", "KICK", "SPECIAL", "RESET", "CROUCH", "HEAVY", "DASH", "THROW"];

test("from the menu to a K.O. to a rematch against the CPU", async ({ player }) => {
  const tagline = "2D fighter with air juggles, unique move sets, and a training room.";
  const menu = await player.sees("CLASH CIRCUIT", tagline, "KNIGHT", "NINJA", "MAGE", "VERSUS", "TRAINING", "ONLINE");
  expect(menu).toMatchObject({ screen: "menu", fight: null, net: null });

  await Promise.all([player.sees("FIGHT!", "Jump and chain attacks in the air."), player.click("START FIGHT")]);
  await player.sees("KNIGHT", "NINJA", "CPU", "CLASH CIRCUIT 2D", "Versus", "Combo 0", "Sword Jab", ...TOUCH_BUTTONS);
  await player.brawl(0, ({ screen }) => screen === "result");

  const { result, fighters } = (await player.state()).fight;
  expect(Math.min(fighters[0].hp, fighters[1].hp)).toBe(0);
  await player.sees({ p1: "KNIGHT WINS", p2: "NINJA WINS", draw: "DRAW" }[result], "Press R or tap RESET to rematch.");

  await player.press("KeyR");
  const rematch = await player.until(({ screen }) => screen === "fight");
  expect(rematch.fight).toMatchObject({ result: null, fighters: [{ hp: 100, x: 240 }, { hp: 100 }] });
});

test("Training, chosen by keyboard alone: the dummy is hit, recovers, and is reset", async ({ player }) => {
  await player.press("ArrowUp", "ArrowRight", "Enter", "ArrowUp", "ArrowRight", "Enter", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowDown", "Enter");
  await player.sees("Training Mode", "TRAINING DUMMY", "MAGE", "KNIGHT");

  await Promise.all([player.sees("AIRBORNE"), player.press("Space")]);
  await Promise.all([player.sees("FIRE ORB"), player.press("KeyL")]);
  await player.keys.down("KeyS");
  await player.sees("BLOCKING");
  await player.keys.up("KeyS");

  await player.brawl(0, ({ fight }) => fight.fighters[1].hp < 100);
  const { fight } = await player.until(({ fight }) => fight.fighters[1].hp === 100);
  expect(fight.result).toBeNull();

  await player.click("RESET");
  await player.until(({ fight }) => fight.fighters[0].x === 240 && fight.fighters[1].x === 720);
});

test("pausing holds the fight on its tick, and leads back to the menu", async ({ player }) => {
  await player.click("START FIGHT");
  await player.press("Escape");
  await player.sees("PAUSED");
  const { tick } = (await player.state()).fight;
  await player.frames(10);
  expect((await player.state()).fight.tick).toBe(tick);

  await player.press("KeyP");
  await player.until(({ fight }, paused) => fight.tick > paused, tick);
  await player.click("MENU", "QUIT TO MENU");
  await player.sees("END THIS MATCH?");
  await player.click("QUIT TO MENU");
  expect(await player.sees("START FIGHT")).toMatchObject({ screen: "menu", fight: null });
});

test("the pause menu lists the moves and restarts, and losing the focus pauses", async ({ player }) => {
  await player.click("START FIGHT");
  await player.until(({ fight }) => fight.fighters[1].x < 700);
  await player.page.evaluate(() => document.activeElement.blur());
  await player.click("MOVE LIST");
  await player.sees("KNIGHT MOVES", "Siege Breaker", "Comet Verdict", "throw (O)");
  await player.click("PAGE 1 OF 2");
  await player.sees("AIR RAVE", "Throw escape");
  await player.click("SEE THE NINJA");
  await player.sees("NINJA MOVES");
  await player.press("Escape");
  const { tick } = (await player.sees("PAUSED")).fight;
  await player.click("RESTART");
  await player.sees("END THIS MATCH?");
  await Promise.all([player.until(({ fight }, paused) => fight.tick < paused, tick), player.click("RESTART")]);
});

test("two people share the keyboard, on the terms chosen in the options", async ({ player }) => {
  await player.click("OPTIONS", "NEXT IN THE RING", "THE CPU", "ONE ROUND", "99 SECONDS");
  await player.sees("KNIGHT", "A SECOND PERSON", "FIRST TO TWO", "NO TIMER");
  await player.click("BACK", "START FIGHT");
  const { fight } = await player.sees("PLAYER 1", "PLAYER 2", "FIGHT!");
  expect(fight.fighters.map(({ fighter }) => fighter)).toEqual(["knight", "knight"]);

  await player.keys.down("KeyC");
  await player.keys.down("ArrowLeft");
  await player.until(({ fight: { fighters } }) => fighters[0].crouching && fighters[1].x - fighters[0].x < 60);
  await player.press("Period");
  await player.until(({ fight: { fighters } }) => fighters[0].hp === 87 && fighters[1].hp === 100);
});

test("the HUD says when a finisher is possible, and it is a K.O.", async ({ player }) => {
  await player.click("OPTIONS", "THE CPU", "BACK", "START FIGHT");
  await player.sees("FIGHT!");
  expect((await player.texts()).filter((text) => /GUARD|COOLDOWN|STAGGER/.test(text)), "they are quiet until they matter").toEqual([]);
  await player.keys.down("KeyD");
  await player.until(({ fight }) => fight.fighters[0].mana === 3);
  await player.keys.up("KeyD");
  // It walks only while both stand: to pass over a fallen opponent and go on would be running away.
  const closeIn = async () => {
    const { fight } = await player.until(({ fight }) => fight.fighters.every(({ state }) => state === "free"));
    const toward = fight.fighters[1].x > fight.fighters[0].x ? "KeyD" : "KeyA";
    await player.keys.down(toward);
    await player.until(({ fight: { fighters } }) => Math.abs(fighters[1].x - fighters[0].x) < 100);
    await player.keys.up(toward);
  };
  for (const hp of [76, 52, 28]) {
    await closeIn();
    await player.press("KeyL");
    const { tick } = (await player.until(({ fight }, hp) => fight.fighters[1].hp === hp, hp)).fight;
    await player.until(({ fight }, hit) => fight.tick > hit + 400, tick);
  }
  await closeIn();
  await player.sees("FINISHER READY");
  await player.keys.down("KeyC");
  await Promise.all([player.sees("COMET VERDICT"), player.press("KeyL")]);
  await player.sees("KNIGHT WINS");
});

test("choices survive a reload", async ({ player, server }) => {
  await player.click("NINJA", "SETTINGS", "AS THE SYSTEM");
  await player.sees("ON");
  await player.open(server.url);
  await player.click("SETTINGS");
  await player.sees("ON");
  await player.click("BACK", "START FIGHT");
  await player.sees("Shadow Flurry");
});

for (const viewport of [{ width: 360, height: 740 }, { width: 740, height: 360 }]) {
  test(`a ${viewport.width} × ${viewport.height} phone plays by the buttons in the corner`, async ({ launch, server }) => {
    const player = await (await launch({ viewport, hasTouch: true, isMobile: true })).prefer({ touch_buttons: "corner" });
    await (await player.open(server.url)).click("TRAINING", "START FIGHT");
    const { texts } = await player.sees("KNIGHT", "NINJA", ...TOUCH_BUTTONS);
    for (const { text, x, y, width, height } of texts) {
      expect(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, text).toBe(true);
      if (TOUCH_BUTTONS.includes(text)) expect(Math.min(width, height), text).toBeGreaterThanOrEqual(44);
    }
    await Promise.all([player.until(({ fight }) => fight.fighters[0].y > 0), player.click("JUMP")]);
  });
}
