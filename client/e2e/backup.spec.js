// Saving everything as one file, and bringing it to another address.

import { readFile } from "node:fs/promises";
import { expect, test } from "./harness.js";

const SAMPLE = new URL("../tests/stored/backup-1.json", import.meta.url).pathname;
const SUGGESTION = "Your progress is kept only here. Save a backup in SETTINGS.";

const stored = ({ page }) => page.evaluate(() => Object.fromEntries(Object.entries(localStorage).map(([name, text]) => [name.split("/")[1], text])));
const seesStart = (player, start) => player.until(({ texts }, start) => texts.some(({ text }) => text.startsWith(start)), start);

async function pick(player, files) {
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.click("RESTORE A BACKUP…")]);
  await chooser.setFiles(files);
}

async function clickStart(player, start) {
  await player.click((await seesStart(player, start)).texts.findLast(({ text }) => text.startsWith(start)).text);
}

test("a backup is restored, saved again, and dropped at another address, where both players are kept", async ({ launch, serve }) => {
  const [home, tunnel] = [await serve(), await serve()];
  const player = await (await launch()).open(home.url);
  await player.click("SETTINGS", "BACKUP");
  const before = await stored(player);
  await pick(player, { name: "cut.json", mimeType: "application/json", buffer: (await readFile(SAMPLE)).subarray(0, 900) });
  await seesStart(player, "That backup is damaged");
  await pick(player, SAMPLE);
  await player.sees("RESTORE THIS BACKUP?");
  expect(await stored(player)).toEqual(before);
  await player.click("RESTORE", "DONE");
  const saved = await player.download(() => player.click("SAVE A BACKUP"));
  await seesStart(player, "Look in your downloads.");
  const key = (await stored(player))["player_key.txt"];
  expect(key).toBe("a sample that owns no room\n");

  await (await player.open(`${tunnel.url}?room=club`)).sees("READY");
  const newcomer = (await stored(player))["player_key.txt"];
  await player.drop(await readFile(saved));
  await player.click("RESTORE");
  await seesStart(player, "This device plays as Zoë");
  expect((await stored(player))["player_key.txt"]).toBe(newcomer);
  await clickStart(player, "PLAY AS");
  await player.click("BACK", "ARCADE");
  await player.until(({ texts }) => texts.some(({ text }) => text.includes("Your Mage is at stage 5 of 8.")));
  expect((await stored(player))["player_key.txt"]).toBe(key);
  await player.drop(await readFile(saved));
  await player.sees("Everything in this backup is here already.");
  await player.click("BACK", "SETTINGS", "BACKUP", "Play as");
  await expect.poll(async () => (await stored(player))["player_key.txt"]).toBe(newcomer);
});

test("storage is asked to persist, and a backup suggested, only once there is something to lose", async ({ launch, server }) => {
  const player = await launch();
  await player.page.addInitScript(() => (navigator.storage.persist = async () => (window.asked = (window.asked ?? 0) + 1)));
  const asked = () => player.page.evaluate(() => window.asked ?? 0);
  await (await player.open(server.url)).click("TRAINING", "START FIGHT", "MENU", "QUIT TO MENU");
  expect([await asked(), (await player.sees("START FIGHT")).texts.some(({ text }) => text === SUGGESTION)]).toEqual([0, false]);
  await player.click("ONLINE", "START FIGHT", "BACK");
  await player.sees(SUGGESTION);
  expect(await asked()).toBe(1);

  await (await player.open(server.url)).sees(SUGGESTION);
  expect(await asked()).toBe(0);
  await player.click("SETTINGS", "BACKUP", "BACK");
  expect((await player.sees("START FIGHT")).texts.map(({ text }) => text)).not.toContain(SUGGESTION);
});

test("with storage blocked, a backup still holds what was done in this visit", async ({ launch, server }) => {
  const player = await launch();
  await player.page.addInitScript(() => Object.defineProperty(window, "localStorage", { value: undefined }));
  await (await player.open(server.url)).click("MAGE", "ONLINE", "START FIGHT", "BACK", "SETTINGS", "BACKUP");
  const { files } = JSON.parse(await readFile(await player.download(() => player.click("SAVE A BACKUP")), "utf8"));
  expect(files).toMatchObject({ "player_key.txt": expect.stringMatching(/^\w{32}\n$/), "settings.toml": expect.stringContaining('fighter = "mage"') });
});

test("a restore in one tab brings its fighters to another that is left alone", async ({ launch, server }) => {
  const player = await launch();
  player.watch(await (await player.browser.newContext({ viewport: { width: 844, height: 390 }, serviceWorkers: "block" })).newPage());
  const first = (await player.open(server.url)).page;
  player.watch(await first.context().newPage());
  await (await player.open(server.url)).drop(await readFile(SAMPLE));
  await player.click("RESTORE", "DONE");
  await first.waitForFunction(() => window.clash().texts.some(({ text }) => text.endsWith("*")));
});
