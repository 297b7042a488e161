// Throws, bursts and signatures, on every device, and the choice of rules.

import { expect, test } from "./harness.js";

const isHeld = ({ fight }) => fight.fighters[1].state === "held";
const isThrown = ({ fight }) => fight.fighters[1].hp === 88;

async function standClose(player) {
  await player.click("TRAINING", "START FIGHT", "TOOLS", "ROOM", "CENTRE");
  await player.until(({ fight }) => fight.fighters[1].x === 510);
}

test("a throw beats the dummy's block, until the dummy is set to escape", async ({ player }) => {
  await standClose(player);
  await player.click("TOOLS", "DUMMY");
  await player.choose("Block", "ALWAYS");
  await player.click("BACK");
  await Promise.all([player.until(isHeld), player.press("KeyO")]);
  await player.until(isThrown);

  await player.click("TOOLS", "REPLIES", "Escapes throws", "ROOM", "CENTRE");
  await player.until(({ fight }) => fight.fighters[1].x === 510);
  const [{ fight }] = await Promise.all([player.sees("ESCAPE"), player.press("KeyO")]);
  expect(fight.fighters[1].hp).toBe(100);
});

test("a pad's right trigger throws", async ({ player, server }) => {
  await standClose(await (await player.allowPad()).open(server.url));
  await player.plugPad();
  await Promise.all([player.until(isThrown), player.setPadButton(7, true)]);
});

test("a phone has a button that throws", async ({ launch, server }) => {
  const player = await (await launch({ viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true })).open(server.url);
  await standClose(player);
  await Promise.all([player.until(isThrown), player.click("THROW")]);
});

test("a counter-hit, a parry and a burst are each called out", async ({ player, server }) => {
  await (await (await player.takeClock()).prefer({ two_people: true })).open(server.url);
  const hold = async (keys, ticks) => {
    for (const key of keys) await player.keys.down(key);
    await player.advance(ticks, 8);
    for (const key of keys) await player.keys.up(key);
  };
  await player.click("START FIGHT");
  await player.skipVersusCard();
  await hold(["KeyD", "ArrowLeft"], 560);
  await hold(["KeyJ", "Period"], 16);
  await player.sees("COUNTER");

  await player.closeIn(56);
  await hold(["KeyA", "KeyL", "Comma"], 16);
  await player.sees("PARRY");

  await player.closeIn(56);
  await player.land(["KeyJ"], 8);
  await hold(["KeyM", "Quote"], 24);
  await player.sees("BURST");
});

test("Classic has no throw, and is remembered", async ({ player, server }) => {
  await player.click("OPTIONS");
  await player.choose("Rules", "CLASSIC");
  await player.click("BACK");
  await (await player.open(server.url)).click("START FIGHT");
  await player.sees("PUNCH");
  expect(await player.texts()).not.toContain("THROW");
});

test("a room's rules are shared, and a throw online leaves both games alike", async ({ player: host, launch }) => {
  await host.click("ONLINE", "START FIGHT");
  const { net } = await host.until(({ net }) => net?.invite);
  const guest = await (await launch()).open(net.invite);
  await guest.until(({ texts }) => texts.some(({ text }) => text.startsWith("FIRST TO THREE")));
  for (const player of [host, guest]) await player.click("READY");
  await host.until(({ screen }) => screen === "fight");
  await host.keys.down("KeyD");
  await host.until(({ fight: { fighters } }) => fighters[1].x - fighters[0].x < 50);
  const thrown = [host, guest].map((player) => player.until(isThrown));
  const [{ fight }] = await Promise.all([...thrown, host.press("KeyO")]);
  const { net: later } = await guest.until(({ net }, tick) => net.confirmed_tick > tick + 120, fight.tick);
  expect(later.desyncs).toBe(0);
});
