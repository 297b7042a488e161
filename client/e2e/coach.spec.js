// The first minute, and the review that follows a duel.

import { expect, lab, replayLink, test } from "./harness.js";

const SMALL = { viewport: { width: 320, height: 180 }, permissions: ["clipboard-read"] };

test("a first fight prompts one thing at a time, and a heavy loss offers the lesson and an easier level", async ({ launch, server }) => {
  const player = await (await (await (await launch(SMALL)).takeClock()).loadDice()).prefer({ cpu_level: "hard" });
  await (await player.open(server.url)).click("START FIGHT");
  await player.skipVersusCard();
  await player.sees("Walk up to them: left (A), right (D).");
  await player.advanceUntil("Up close, punch (J) is your fastest attack.");
  expect(await player.texts()).not.toContain("Walk up to them: left (A), right (D).");
  await player.advanceUntil("REMATCH");
  await player.click("TRY NORMAL");
  await player.until(({ screen }) => screen === "fight");
  await player.advanceUntil("TRY EASY");
  await player.click("TAKE THE LESSON");
  await player.sees("Walk up to the dummy.");

  await (await player.open(server.url)).click("LESSON");
  await player.sees("Walk up to the dummy.");
});

test("the prompts and an invitation's lobby name the device in hand", async ({ launch, server }) => {
  const [phone, desktop] = [await launch({ hasTouch: true, isMobile: true }), await launch()];
  await (await phone.open(server.url)).click("START FIGHT");
  await phone.sees("Slide your left thumb to walk up to them.");
  await (await phone.open(`${server.url}?room=test`)).sees("Your left thumb moves and jumps. Your right attacks and blocks.");
  await (await desktop.open(`${server.url}?room=test`)).sees("READY", "A D", "Move", "J K L", "Attack");
});

/** With the clock taken, plays the drill on screen with its advice as real keys, and gives its verdict. */
async function playDrill(player, inputs) {
  const keys = { left: "KeyA", right: "KeyD", jump: "KeyW", crouch: "KeyC", block: "KeyS", punch: "KeyJ", kick: "KeyK", special: "KeyL", heavy: "KeyI", dash: "KeyU", throw: "KeyO" };
  await player.sees("Drill");
  await player.advance(112, 28);
  let held = [];
  for (const { tick, buttons } of [...inputs, { tick: Infinity, buttons: [] }]) {
    for (let now; (now = (await player.state()).fight.tick) <= tick + 1 && !(await player.texts()).includes("COPY LINK"); ) await player.advance(Math.min(tick + 2 - now, 28), 28);
    for (const button of held) await player.keys.up(keys[button]);
    for (const button of (held = buttons)) await player.keys.down(keys[button]);
  }
  await player.advance(84, 28);
  return (await player.texts()).find((text) => ["YOU DID IT", "NOT YET", "LIKE THAT"].includes(text));
}

test("a review says what the lab says, and its drill is shown, failed, passed and shared", async ({ launch, server }, info) => {
  const [file, player, friend] = [info.outputPath("duel.clash"), await (await launch(SMALL)).takeClock(), await (await launch(SMALL)).takeClock()];
  lab("spar", file, "--seed", "1");
  const moment = lab("review", file, "--json").moments.find(({ side }) => side === "p1");
  await (await player.open(await replayLink(server, file))).click("REVIEW");
  const { texts } = await player.sees("SHOW ME", "OPENINGS");
  expect(texts.some(({ text }) => text.includes("would have") && moment.advice.startsWith(text))).toBe(true);

  await player.click("SHOW ME");
  expect(await playDrill(player, [])).toBe("LIKE THAT");
  await player.click("TRY IT");
  expect(await playDrill(player, [])).toBe("NOT YET");
  await player.click("COPY LINK");
  await friend.open(await player.page.evaluate(() => navigator.clipboard.readText()));
  expect(await playDrill(friend, moment.inputs)).toBe("YOU DID IT");
  await friend.click("REVIEW");
  await friend.sees("OPENINGS");
  await friend.press("Escape");
  await friend.sees("START FIGHT");
});
