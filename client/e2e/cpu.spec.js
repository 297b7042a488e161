// The CPU's network as a download, and a ghost from one browser to another.

import { expect, test } from "./harness.js";

test("while the network's file is held up, an invitation reaches READY and a first fight is fought", async ({ launch, server }) => {
  const player = await (await launch({ serviceWorkers: "block" })).takeClock();
  await player.page.route("**/cpu.network", () => {});
  await (await player.open(`${server.url}?room=SLOW`)).sees("READY");
  await (await player.open(server.url)).click("START FIGHT");
  await player.skipVersusCard();
  await player.advanceUntil("REMATCH");
  expect((await player.state()).fight.fighters[0].hp).toBe(0);
});

test("a download of the network that fails is tried again, and then a ghost is made and sent", async ({ launch, server }) => {
  const player = await (await launch({ serviceWorkers: "block", permissions: ["clipboard-read"] })).takeClock();
  player.excused = /ERR_FAILED/;
  await player.page.route("**/cpu.network", (route) => route.abort(), { times: 1 });
  const arrival = player.page.waitForResponse("**/cpu.network", { timeout: 60_000 });
  await player.prefer({ cpu_level: "hard" });
  await (await player.open(server.url)).click("START FIGHT");
  await arrival;
  await player.skipVersusCard();
  for (const next of ["REMATCH", "REMATCH", "MENU"]) {
    await player.rush(({ fight }) => fight.result);
    await player.advanceUntil("REMATCH");
    await player.advance(84, 28);
    await player.click(next);
  }
  await player.reload();
  await player.click("RIVALS", "START FIGHT", "GHOSTS", "MAKE MY GHOST");
  await player.sees("REMAKE");

  const friend = await (await (await launch()).takeClock()).open(await player.copyLink());
  await friend.click("FIGHT");
  await friend.skipVersusCard();
  await friend.advanceUntil("REMATCH");
});
