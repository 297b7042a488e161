// A press belongs to the screen on which it began. The clock is taken, so that gaps between presses are exact.

import { expect, test } from "./harness.js";

const PHONE = { viewport: { width: 390, height: 664 }, deviceScaleFactor: 0.5, hasTouch: true, isMobile: true };
/** 150 ms. */
const TAP_GAP_TICKS = 18;

const own = async (player) => (await player.state()).fight.fighters[0];

async function start(launch, server, options, settings = {}) {
  const player = await (await (await launch(options)).takeClock()).allowPad();
  return (await player.prefer(settings)).open(server.url);
}

test("mashing SPECIAL through the K.O. reaches the result, and no rematch", async ({ launch, server }) => {
  const player = await start(launch, server, PHONE, { two_people: true, effects: false });
  await player.click("START FIGHT");
  await player.skipVersusCard();
  const { x, y } = await player.find("SPECIAL");
  const thumb = { x, y: y + 22 };
  while (!(await player.state()).fight.result) {
    await player.closeIn();
    await player.tap(thumb);
    await player.advance(48, 24);
  }
  for (let taps = 0; taps < 20; taps++) {
    await player.tap(thumb);
    await player.advance(TAP_GAP_TICKS, TAP_GAP_TICKS);
    expect((await player.state()).screen).toBe("result");
  }
  await player.advanceUntil("Tap RESET to rematch.");
  await player.advance(84, 28);
  await player.click("RESET");
  await player.until(({ screen }) => screen === "fight");
});

test("a double tap on MENU opens the pause menu, and does no more", async ({ launch, server }) => {
  const player = await start(launch, server, PHONE);
  await player.click("ROOFTOP", "START FIGHT");
  await player.advance(84, 28);
  const menu = await player.find("MENU");
  await player.tap(menu);
  await player.advance(TAP_GAP_TICKS, TAP_GAP_TICKS);
  await player.tap(menu);
  await player.frames(3);
  expect(await player.texts()).toContain("PAUSED");
});

test("a double click on BACK stops at the menu", async ({ launch, server }) => {
  const player = await start(launch, server, { viewport: { width: 1000, height: 600 }, deviceScaleFactor: 0.4 });
  await player.click("OPTIONS");
  await player.advance(84, 28);
  const back = await player.find("BACK");
  await player.tap(back);
  await player.advance(TAP_GAP_TICKS, TAP_GAP_TICKS);
  await player.tap(back);
  await player.advance(84, 28);
  expect((await player.state()).screen).toBe("menu");
  await player.tap(back);
  await player.until(({ screen }) => screen === "fight");
});

test("the key or button that resumes does nothing in the fight until it is pressed again", async ({ launch, server }) => {
  const player = await start(launch, server);
  await player.plugPad();
  await player.click("TRAINING", "START FIGHT");
  const space = (isDown) => player.keys[isDown ? "down" : "up"]("Space");
  for (const hold of [space, ...[0, 1].map((button) => (isDown) => player.setPadButton(button, isDown))]) {
    await player.press("KeyP");
    await player.sees("PAUSED");
    await hold(true);
    await player.frames(3);
    await player.advance(12);
    expect(await player.texts()).not.toContain("PAUSED");
    expect(await own(player)).toMatchObject({ state: "free", y: 0 });
    await hold(false);
    await player.advance(1);
    await hold(true);
    await player.advance(6);
    expect(await own(player)).not.toMatchObject({ state: "free", y: 0 });
    await hold(false);
    await player.advance(196, 28);
  }
});

test("the roof's results stay while Space is still being tapped, and Esc works on them", async ({ launch, server }) => {
  const player = await start(launch, server, { viewport: { width: 320, height: 180 } }, { effects: false });
  await player.click("ROOFTOP", "START FIGHT");
  while (!(await player.state()).fight.result) await player.advance(224, 28);
  for (let tapsOnResults = 0; tapsOnResults < 6; ) {
    await player.press("Space");
    await player.advance(TAP_GAP_TICKS * 2, TAP_GAP_TICKS);
    expect((await player.state()).screen).toBe("result");
    if ((await player.texts()).includes("GO AGAIN")) tapsOnResults++;
  }
  await player.sees("RUN OVER");
  await player.press("Escape");
  await player.sees("QUIT TO MENU");
});

test("a charge that is let go during a pause waits to be held again", async ({ launch, server }) => {
  const player = await start(launch, server);
  await player.click("TRAINING", "START FIGHT");
  await player.keys.down("KeyI");
  await player.advance(40, 10);
  await player.press("KeyP");
  const { fight: paused } = await player.sees("PAUSED");
  await player.keys.up("KeyI");
  await player.press("KeyP");
  await player.sees("HOLD HEAVY TO KEEP CHARGING");
  await player.advance(56, 28);
  expect((await player.state()).fight.tick).toBe(paused.tick);
  await player.keys.down("KeyI");
  await player.advance(40, 10);
  expect([(await player.state()).fight.tick > paused.tick, (await own(player)).state]).toEqual([true, "attacking"]);
});

test("a key and a click within one frame are heard in the order that they came", async ({ launch, server }) => {
  const player = await (await launch()).open(server.url);
  await player.click("OPTIONS");
  const { x: clientX, y: clientY } = await player.find("BACK");
  await player.page.evaluate((at) => {
    for (const type of ["keydown", "keyup"]) document.activeElement.dispatchEvent(new KeyboardEvent(type, { code: "Enter", key: "Enter", bubbles: true }));
    for (const type of ["pointerdown", "pointerup"]) document.getElementById("game").dispatchEvent(new PointerEvent(type, { ...at, pointerType: "mouse" }));
  }, { clientX, clientY });
  await player.frames(8);
  expect((await player.state()).screen, "Enter would have started a fight from the menu").toBe("menu");
});

test("a click counts when the mouse reaches its button and goes down within one frame", async ({ player }) => {
  const { x: clientX, y: clientY } = await player.find("ABOUT");
  await player.page.evaluate(async (place) => {
    const send = (target, type) => target.dispatchEvent(new PointerEvent(type, { ...place, bubbles: true, pointerType: "mouse" }));
    const button = document.elementFromPoint(place.clientX, place.clientY);
    send(document.getElementById("game"), "pointerout");
    send(button, "pointerdown");
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    send(button, "pointerup");
  }, { clientX, clientY });
  await player.until(({ screen }) => screen === "about");
});
