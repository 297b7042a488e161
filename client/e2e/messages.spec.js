// The screen says what is true.

import { expect, replayLink, test } from "./harness.js";

const GOLDEN = new URL("../../shared/tests/replays/duel.clash", import.meta.url).pathname;

test("a mirror match says who won, and an opponent who leaves leaves a true score and no rematch", async ({ launch, server, startDesktop }) => {
  const link = `${server.url}?room=test`;
  const desktop = await startDesktop(link, "--cpu hard --rounds 1 --hp 5");
  const player = await (await launch()).open(link);
  await player.sees("Hard CPU IS SET");
  await player.click("READY");
  await desktop.done;
  await player.sees("KNIGHT WINS", "Your opponent wins.", "YOUR OPPONENT LEFT");
  expect((await player.texts()).filter((text) => /^SET|RESET|REMATCH/.test(text))).toEqual(["SET 0 – 1"]);
});

for (const [flags, title, explanation] of [
  ["--rounds 9", "MATCH OVER", /^Player 1 left or lost the connection, and forfeits/],
  ["--rooftop", "RUN OVER", /^Wave \d+ {2}· {2}\d+ points$/],
]) {
  test(`a spectator is told why a match with ${flags} has ended`, async ({ launch, server, startDesktop }) => {
    const link = `${server.url}?room=test`;
    const watcher = await (await launch()).open(server.url);
    const [leaver] = [await startDesktop(link, `--cpu easy ${flags}`), await startDesktop(link, "--cpu easy")];
    await (await watcher.open(link)).until(({ net }) => net?.confirmed_tick > 0);
    leaver.child.kill("SIGKILL");
    await watcher.sees(title);
    expect(await watcher.texts()).toContainEqual(expect.stringMatching(explanation));
  });
}

test("a takeover runs at full speed, a replay's end offers PLAY, and a menu cancels a clip", async ({ launch, server }) => {
  const player = await (await (await launch()).takeClock()).open(await replayLink(server, GOLDEN));
  await player.click("SPEED", "SPEED", "SPEED");
  await player.sees("0.1×");
  await player.click("PLAY AS P1");
  await player.advance(240, 24);
  expect((await player.state()).fight.tick).toBeGreaterThan(100);

  await player.click("WATCH", "SAVE CLIP");
  await player.advance(24, 8);
  await expect(player.page.getByText("Recording the clip…")).toBeVisible();
  await player.press("Escape");
  await player.sees("The clip was cancelled.");
  await player.click("RESUME");
  for (let turns = 0; !(await player.texts()).includes("PLAY"); turns++) {
    expect(turns).toBeLessThan(20);
    await player.advance(140, 28);
  }
});

test("a saved state says so and brings its dummy back, and a trial after a step back says that it does not count", async ({ launch, server }) => {
  const player = await (await (await launch()).takeClock()).open(server.url);
  await player.click("TRAINING", "START FIGHT", "TOOLS", "ROOM", "SAVE STATE");
  await player.sees("The state is saved.");
  await player.click("TOOLS", "DUMMY");
  await player.choose("Dummy", "STICK");
  await player.click("ROOM", "LOAD STATE", "TOOLS", "DUMMY");
  expect((await player.sees("A FIGHTER")).fight.fighters[1].fighter).toBe("ninja");

  await player.choose("Dummy", "STICK");
  await player.click("TRIALS", "FIRST LESSON");
  expect((await player.sees("Walk up to the dummy.")).fight.fighters[1].fighter).toBe("ninja");
  await player.click("TOOLS", "AIR RAVE");
  await player.advance(8);
  await player.press("Comma");
  await player.sees("STEPPED BACK: RESET FOR IT TO COUNT");
});

test("all ten best runs can be seen, touch buttons cannot vanish, and a dial's name does not turn it", async ({ launch, server }) => {
  const player = await (await (await launch()).prefer({ classic_rules: true, touch_opacity: 0, music_volume: 50 })).open(server.url);
  const runs = Array.from({ length: 10 }, (_, place) => JSON.stringify({ version: 1, score: 9000 - place, wave: 2, rank: "C", fighters: ["mage"], played_at: place }));
  await player.page.evaluate((text) => localStorage.setItem("clash-circuit/best_runs.jsonl", text), runs.join("\n"));
  await (await player.open(server.url)).click("ROOFTOP", "OPTIONS", "MORE");
  await player.sees("10.  Mage", "8991");
  await player.click("BACK", "SETTINGS", "SOUND", "Music");
  await expect(player.page.getByRole("slider", { name: "Music" })).toHaveAttribute("aria-valuenow", "50");
  await player.click("TOUCH");
  await expect(player.page.getByRole("slider", { name: "Opacity" })).toHaveAttribute("aria-valuenow", /^[1-9]0$/);
});
