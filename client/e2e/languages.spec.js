// Choosing a language, and what is downloaded for it.

import { expect, test } from "./harness.js";

const pageLanguage = ({ page }) => page.evaluate(() => document.documentElement.lang);

async function launchIn(launch, locale) {
  const [player, downloaded] = [await launch({ locale, serviceWorkers: "allow" }), new Set()];
  player.page.context().on("request", (request) => request.url().match(/language-.*/)?.forEach((name) => downloaded.add(name)));
  return [player, downloaded];
}

test("the browser's language is shown, and no other is downloaded", async ({ launch, server }) => {
  for (const [locale, tag, start] of [["de-AT", "de", "KAMPF STARTEN"], ["ja", "ja", "バトル開始"], ["ko", "en", "START FIGHT"]]) {
    const [player, downloaded] = await launchIn(launch, locale);
    await (await player.open(server.url)).sees(start);
    await player.page.evaluate(() => navigator.serviceWorker.ready);
    expect([await pageLanguage(player), [...downloaded]]).toEqual([tag, tag === "en" ? [] : [`language-${tag}.json`]]);
    await player.close();
  }
});

test("Japanese is shown before its typeface has arrived, and takes that up when it does", async ({ launch, server }) => {
  const player = await launch({ locale: "ja" });
  const asked = new Promise((resolve) => player.page.route("**/typeface-ja.otf", resolve));
  await (await player.open(server.url)).sees("バトル開始");
  const ink = async () => (await player.state()).texts.find(({ text }) => text === "バトル開始").ink;
  const before = await ink();
  await (await asked).continue();
  await expect.poll(ink).not.toEqual(before);
});

test("a language chosen in Settings is shown at once and remembered, and a link can ask for another", async ({ player, server }) => {
  await player.click("SETTINGS", "Language", "ENGLISH");
  await player.sees("ESPAÑOL", "Idioma");
  await player.open(server.url);
  expect(await pageLanguage(player)).toBe("es");
  await (await player.open(`${server.url}?lang=de`)).sees("KAMPF STARTEN");
});

test("a refusal is in the player's language", async ({ launch, server }) => {
  const [player] = await launchIn(launch, "de");
  await (await player.open(`${server.url}?room=<b>`)).until(({ texts }) => texts.some(({ text }) => text.startsWith("Der Link ist")));
});

test("a language that cannot be downloaded leaves the game playable, and says so", async ({ launch, server }) => {
  const player = await launch({ locale: "fr" });
  player.excused = /ERR_FAILED/;
  await player.page.route("**/language-*", (route) => route.abort());
  await (await player.open(server.url)).click("SETTINGS");
  await player.sees("That language could not be downloaded. Check your connection.");
});
