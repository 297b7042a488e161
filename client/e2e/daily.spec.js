// The daily run, as a page meets it: the clock's time zone, and the address bar.

import { expect, test } from "./harness.js";

/** It is the 2nd of January in UTC and in Kiritimati, and still the 1st in Honolulu. */
const NOW = Date.parse("2027-01-02T09:59:00Z");

async function launchAt(launch, timezoneId) {
  const player = await (await launch({ timezoneId, permissions: ["clipboard-read"] })).takeClock();
  await player.page.addInitScript((now) => (Date.now = () => now), NOW);
  return player;
}

test("two time zones have the same day, and a challenge is in the address bar for as long as it is shown", async ({ launch, server }) => {
  const [player, friend] = [await launchAt(launch, "Pacific/Kiritimati"), await launchAt(launch, "Pacific/Honolulu")];
  for (const each of [player, friend]) {
    await (await each.open(server.url)).click("DAILY", "START FIGHT");
    await each.sees("DAILY RUN 367");
  }
  await player.click("START THE RUN");
  await player.until(({ screen }) => screen === "fight");
  await player.rush(({ fight }) => fight.rooftop.score > 0);
  await player.advanceUntil("THIS RUN");
  await player.advance(84, 28);
  const link = await player.copyLink();
  expect(link).toMatch(/&daily=367&score=\d+$/);

  await friend.page.goto("about:blank");
  await (await friend.open(link)).sees("SCORE TO BEAT");
  await friend.page.waitForFunction((link) => location.href === link, link);
  await friend.reload();
  await friend.sees("SCORE TO BEAT");
  await friend.click("BACK");
  await friend.page.waitForFunction(() => location.hash === "");
});
