// Keyboards, touch screens and gamepads.

import { expect, test } from "./harness.js";

const own = ({ fight }) => fight.fighters[0];

test("keys go by their place, whatever they type, and never scroll the page", async ({ player }) => {
  await player.click("TRAINING", "START FIGHT");
  const { x } = own(await player.until(({ fight }) => fight?.tick > 0));
  const devtools = await player.page.context().newCDPSession(player.page);
  await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyA", key: "Q" });
  await player.until(({ fight }, x) => fight.fighters[0].x < x - 20, x);

  const isStopped = (init) => player.page.evaluate((init) => !document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { ...init, cancelable: true })), init);
  const presses = [{ code: "Space" }, { code: "ArrowDown" }, { code: "F5" }, { code: "ArrowLeft", altKey: true }];
  expect(await Promise.all(presses.map(isStopped))).toEqual([true, true, false, false]);
});

test("a fight waits when its canvas loses the focus", async ({ player }) => {
  await player.click("TRAINING", "START FIGHT");
  await expect(player.page.getByRole("application")).toBeFocused();
  await player.page.evaluate(() => document.activeElement.blur());
  await player.sees("PAUSED");
});

test("a key held while the tab is left is let go, and the fight waits", async ({ launch, server }) => {
  const player = await (await launch({ withTabs: true })).open(server.url);
  await player.click("TRAINING", "START FIGHT");
  await player.until(({ fight }) => fight?.tick > 0);
  await player.keys.down("KeyS");
  await player.sees("BLOCKING");
  await player.whileHidden(() => {});
  await player.sees("PAUSED");
  await player.click("RESUME");
  await player.until(({ fight }) => fight.fighters[0].state === "free");
});

/** Puts fingers on these buttons, moves those that were down, and lifts any others. */
async function fingers(player) {
  const [devtools, places] = [await player.page.context().newCDPSession(player.page), {}];
  for (const label of ["LEFT", "RIGHT", "BLOCK", "PUNCH", "KICK", "SPECIAL"]) places[label] = await player.find(label);
  let down = [];
  const touch = async (...labels) => {
    const points = labels.map((label, id) => ({ id, ...places[label] }));
    const [type, touchPoints] = points.length < down.length ? ["touchEnd", down.slice(points.length)] : [points.length > down.length ? "touchStart" : "touchMove", points];
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    down = points;
  };
  return Object.assign(touch, { cancel: () => ((down = []), devtools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] })) });
}

for (const [width, height] of [[360, 740], [740, 360]]) {
  test(`a whole match on the square buttons at ${width}×${height}`, async ({ launch, server }) => {
    const player = await (await launch({ viewport: { width, height }, hasTouch: true, isMobile: true })).takeClock();
    await (await (await player.prefer({ cpu_level: "easy", touch_buttons: "two_thumbs" })).open(server.url)).click("NINJA", "START FIGHT");
    await player.skipVersusCard();
    const touch = await fingers(player);
    const after = async (ticks) => (await player.advance(ticks, 12), own(await player.state()));

    await touch("LEFT");
    const left = await after(12);
    await touch("RIGHT");
    expect([left.x < 240, (await after(24)).x > left.x], "one finger slides between buttons").toEqual([true, true]);
    await touch("RIGHT", "PUNCH");
    const attacking = await after(2);
    await touch("RIGHT");
    expect([attacking.state, (await after(36)).x > attacking.x], "two fingers at once").toEqual(["attacking", true]);
    await touch("BLOCK");
    expect((await after(2)).state).toBe("blocking");
    await touch.cancel();
    expect((await after(2)).state).not.toBe("blocking");

    for (let turn = 0, fight; !({ fight } = await player.state()).fight.result; turn++) {
      const toward = fight.fighters[1].x > fight.fighters[0].x ? "RIGHT" : "LEFT";
      await touch(toward);
      await touch(toward, ["PUNCH", "KICK", "SPECIAL"][turn % 3]);
      await touch(toward);
      await player.advance(28, 28);
    }
    await touch();
    await player.advanceUntil("REMATCH");
    await player.advance(84, 28);
    await player.click("RESET");
    await player.until(({ fight }) => !fight.result);
    expect(await player.page.evaluate(() => [visualViewport.scale, scrollY, String(getSelection())])).toEqual([1, 0, ""]);
  });
}

test("a name is typed on a phone, and a very dense screen gets a capped canvas", async ({ launch, server }) => {
  const player = await launch({ viewport: { width: 240, height: 420 }, deviceScaleFactor: 4, hasTouch: true, isMobile: true });
  await (await player.open(server.url)).click("SETTINGS", "ONLINE", "Your name");
  await expect(player.page.locator("#field")).toBeFocused();
  await player.keys.insertText("Zoë");
  await player.press("Enter");
  await player.sees("Zoë");
  expect(await player.page.evaluate(() => document.getElementById("game").width)).toBe(240 * 2.5);
});

const [SOUTH, EAST, WEST, START, UP, DOWN, LEFT, RIGHT] = [0, 1, 2, 9, 12, 13, 14, 15];

test("a gamepad plugged in at any time drives the menus and a fight, rumbles, and pauses it when lost", async ({ launch, server }) => {
  const player = await (await launch()).takeClock();
  await (await player.allowPad()).open(server.url);
  await player.plugPad();
  const tap = async (...buttons) => {
    for (const button of buttons) {
      for (const pressed of [true, false]) {
        await player.setPadButton(button, pressed);
        await player.advance(1);
      }
    }
  };
  await player.frames(2);
  await tap(UP, LEFT, LEFT, LEFT, RIGHT, RIGHT, SOUTH);
  await player.until(({ texts }) => texts.some(({ text }) => text.includes("A dummy")));
  await tap(DOWN, LEFT, LEFT, SOUTH);
  await player.sees("TRAINING DUMMY");

  await player.page.evaluate(() => (window.pad.axes[0] = 0.9));
  await player.advance(200, 25);
  await tap(WEST);
  await player.advance(60, 12);
  await tap(EAST);
  await player.advance(50, 12);
  const [jab, special] = await player.page.evaluate(() => window.pad.rumbles);
  expect([own(await player.state()).x > 600, special > jab]).toEqual([true, true]);

  await tap(START);
  await player.sees("PAUSED");
  await tap(EAST);
  await player.until(({ texts }) => texts.every(({ text }) => text !== "PAUSED"));
  await player.page.evaluate(() => (window.pad = null));
  await player.sees("PAUSED");
});
