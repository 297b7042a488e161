// Nothing of the player's is lost, and ordinary input is taken.

import { readFile } from "node:fs/promises";
import { expect, Player, replayLink, test } from "./harness.js";

const GOLDEN = new URL("../../shared/tests/replays/duel.clash", import.meta.url).pathname;
const GOLDEN_TITLE = "MAGE  vs  KNIGHT";

const historyDepthIs = (player, depth) => player.page.waitForFunction((depth) => history.state?.depth >= depth, depth);

test("the browser's Back goes down the screens, pauses a run, and leaves only from the menu", async ({ player }) => {
  const back = async (fromDepth, ...texts) => {
    await historyDepthIs(player, fromDepth);
    await player.page.evaluate(() => history.back());
    await player.sees(...texts);
  };
  await player.click("SETTINGS", "CONTROLS", "KEYBOARD…");
  await back(2, "Rumble");
  await back(1, "START FIGHT");
  await player.click("ROOFTOP", "START FIGHT");
  await historyDepthIs(player, 2);
  // Two at once pause and resume, and stay on the page.
  await player.page.evaluate(() => history.go(-2));
  await player.frames(12);
  await back(2, "PAUSED");
  await player.click("QUIT TO MENU");
  await player.sees("END THIS RUN?");
  await back(4, "PAUSED");
  await player.click("QUIT TO MENU", "QUIT TO MENU", "ONLINE", "START FIGHT");
  await player.page.waitForURL(/room=/);
  await back(1, "START FIGHT");
  await player.page.waitForURL((url) => !url.search);
  await player.click("ABOUT", "BACK");
  await player.sees("START FIGHT");
  await player.page.evaluate(() => history.back());
  await player.page.waitForURL("about:blank");
});

test("a trial done in each of two tabs is kept", async ({ launch, server }) => {
  const first = await launch();
  const context = await first.browser.newContext({ viewport: first.page.viewportSize(), deviceScaleFactor: 0.4 });
  const tabs = [first.watch(await context.newPage()), new Player().watch(await context.newPage())];
  for (const tab of tabs) await (await tab.takeClock()).open(server.url);
  const trials = [["POWER CHAIN", ["KeyK", "KeyL"]], ["LAST WORD", ["KeyJ", "KeyK", "KeyC KeyL"]]];
  for (const [index, [name, presses]] of trials.entries()) {
    await tabs[index].click("TRAINING", "START FIGHT", "TOOLS", "TRIALS", name);
    for (const keys of presses) {
      await tabs[index].land(keys.split(" "), 8);
      await tabs[index].advance(6);
    }
    await tabs[index].sees("COMPLETE");
  }
  await (await first.open(server.url)).click("TRAINING", "START FIGHT", "TOOLS", "TRIALS");
  await first.sees("POWER CHAIN  ·  DONE", "LAST WORD  ·  DONE");
});

test("a photo dropped on a match is refused in passing, and a replay asks first", async ({ player }) => {
  await player.click("OPTIONS", "THE CPU", "BACK", "START FIGHT");
  await player.drop(Buffer.from("\xff\xd8 a photo", "latin1"));
  await player.until(({ screen, texts }) => screen === "fight" && texts.some(({ text }) => /not a.*replay/.test(text)));
  await player.drop(await readFile(GOLDEN));
  await player.sees("END THIS MATCH?");
  await player.click("KEEP PLAYING");
  await player.sees("Versus", "PUNCH");
  await player.page.evaluate((link) => (location.href = link), await replayLink({ url: "" }, GOLDEN));
  await player.click("WATCH IT");
  await player.sees("Replay");
});

test("a friend's replay opens whatever a chat adds to its link, and is kept once", async ({ launch, server }) => {
  const [player, link] = [await launch(), await replayLink(server, GOLDEN)];
  for (const added of ["]", '>"?', " look at this"]) {
    await (await player.open(link + added)).sees("Replay");
    await player.reload();
    await player.sees("START FIGHT");
  }
  await player.click("REPLAYS");
  await player.sees(GOLDEN_TITLE);
  expect((await player.texts()).filter((text) => text === GOLDEN_TITLE).length).toBe(1);
});

test("a link is pasted on REPLAYS, with a keyboard or into the field on a phone", async ({ launch, server }) => {
  const link = await replayLink(server, GOLDEN);
  const player = await (await launch({ hasTouch: true, permissions: ["clipboard-write"] })).open(server.url);
  await player.click("REPLAYS");
  await player.page.evaluate((link) => navigator.clipboard.writeText(link), link);
  await player.press("Control+v");
  await player.click("MENU", "ALL REPLAYS", "Paste a link here");
  await player.keys.insertText(link);
  await player.sees("Replay");
});

test("the picture returns with a restored WebGL context, and the fight has waited", async ({ launch, server }) => {
  const player = await (await (await launch()).takeClock()).open(server.url);
  await player.click("START FIGHT");
  await player.press("KeyP");
  await player.sees("PAUSED");
  const before = await player.pixels({ width: 120 });
  await player.press("KeyP");
  await player.sees("Sword Jab");
  await player.page.evaluate(() => (window.loser = document.getElementById("game").getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext());
  await expect(player.page.getByRole("alert")).toContainText("took the graphics away");
  await player.sees("PAUSED");
  await player.page.evaluate(() => window.loser.restoreContext());
  await expect(player.page.locator("#cover")).toBeHidden();
  await player.frames(4);
  expect((await player.pixels({ width: 120 })).filter((byte, index) => Math.abs(byte - before[index]) > 8).length).toBe(0);
});
