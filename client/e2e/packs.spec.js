// Player-made fighters: made, dropped, edited, played online and replayed.

import { mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { Player, expect, lab, replayLink, test } from "./harness.js";
import { drop, edit, makePack } from "./packs.js";

const seesPart = (player, part) => player.until(({ texts }, part) => texts.some(({ text }) => text.includes(part)), part);

test("a dropped folder reloads in Training as it is edited, shows its errors by line, and is there after a reload", async ({ launch, server }, info) => {
  const folder = makePack(info.outputPath("squire"), "Squire");
  const player = await (await (await launch()).takeClock()).open(server.url);
  await drop(player, folder);
  await player.sees("SQUIRE*");
  await player.click("TRAINING", "START FIGHT");
  const jab = async () => (await player.closeIn(56), (await player.land(["KeyJ"], 8)).damage);
  expect(await jab()).toBe(8);

  edit(`${folder}/fighter.toml`, "damage = 8,", "damage = 800,");
  const line = readFileSync(`${folder}/fighter.toml`, "utf8").split("\n").findIndex((text) => text.includes("800,")) + 1;
  await seesPart(player, `squire/fighter.toml, line ${line}: `);
  edit(`${folder}/fighter.toml`, "damage = 800,", "damage = 19,");
  await player.sees("Squire is up to date.");
  expect(await jab()).toBe(19);

  await player.reload();
  await player.sees("SQUIRE*");
  await player.click("+", "REMOVE");
  await player.sees("REMOVE SQUIRE?");
  await player.press("ArrowRight", "Enter");
  await player.sees("EXPORT", "KNIGHT");
  expect(await player.page.evaluate(() => localStorage.getItem("clash-circuit/fighters.txt"))).toBe("");
});

test("packs from folders of one name are all kept, in the order of their names, and a copy adds nothing", async ({ launch, server }, info) => {
  const [zed, amy] = ["Zed", "Amy"].map((name) => makePack(info.outputPath(name, "knight"), name));
  const player = await (await launch()).open(server.url);
  await drop(player, zed, amy);
  await player.sees("Zed has joined your fighters.");
  await drop(player, makePack(info.outputPath("copy"), "Amy"));
  await player.sees("Amy has joined your fighters.");
  await player.reload();
  expect((await player.sees("ZED*")).texts.map(({ text }) => text).filter((text) => text.endsWith("*"))).toEqual(["AMY*", "ZED*"]);
  expect(await player.page.evaluate(() => localStorage.getItem("clash-circuit/fighters.txt").trim().split("\n").length)).toBe(2);

  await player.click("+");
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.click("ADD FILE")]);
  await chooser.setFiles({ name: "cat.png", mimeType: "image/png", buffer: Buffer.from("a picture") });
  await seesPart(player, "cat.png: a pack is a whole folder");
});

test("a zip and an unzipped folder load as people save them, and Arcade goes on after an edit", async ({ launch, server }, info) => {
  const player = await (await launch()).open(server.url);
  await drop(player, fileURLToPath(new URL("../../shared/tests/samples/abbot.zip", import.meta.url)));
  await player.sees("ABBOT*");

  const folder = makePack(info.outputPath("outer", "leon"), "Léon");
  const [text, file] = [readFileSync(`${folder}/fighter.toml`, "utf8"), `${folder}/Fighter.toml.txt`];
  renameSync(`${folder}/fighter.toml`, file);
  writeFileSync(file, text, "latin1");
  await drop(player, info.outputPath("outer"));
  await seesPart(player, "outer/leon/Fighter.toml.txt: it is not UTF-8 text");
  writeFileSync(file, `\ufeff${text}`, "utf16le");
  await player.sees("Léon is up to date.");

  await player.click("LÉON*", "BACK", "ARCADE", "START FIGHT");
  await player.sees("LÉON*  ·  STAGE 1 OF 8  ·  0 POINTS");
  await player.page.evaluate((key) => localStorage.setItem(key, localStorage.getItem(key).replace('"stage":0', '"stage":1')), "clash-circuit/arcade.json");
  writeFileSync(file, text.replace("Léon", "Leona"));
  await player.sees("LEONA*  ·  STAGE 2 OF 8  ·  0 POINTS");
  await player.click("BACK");
  await seesPart(player, "Your Leona* is at stage 2 of 8.");
});

test("two tabs share the room for twelve packs, and lose none that either has welcomed", async ({ launch, server }, info) => {
  const packs = [..."ABCDEFGHIJKLM"].map((name) => makePack(info.outputPath(name), name));
  const first = await launch();
  const context = await first.browser.newContext({ viewport: first.page.viewportSize(), deviceScaleFactor: 0.4 });
  const tabs = [first.watch(await context.newPage()), new Player().watch(await context.newPage())];
  const stored = () => tabs[1].page.evaluate(() => localStorage.getItem("clash-circuit/fighters.txt")?.match(/\w$/gm).sort().join(""));
  for (const tab of tabs) await tab.open(server.url);
  await drop(tabs[0], ...packs.slice(0, 11));
  await expect.poll(stored, { timeout: 60_000 }).toBe("ABCDEFGHIJK");
  await drop(tabs[1], packs[12], packs[11]);
  await tabs[1].sees("There is room for 12 fighters of your own. Remove one first.");
  expect(await stored()).toBe("ABCDEFGHIJKL");
});

test("a server's fighter is beside the built-in six on a phone, and exports as a file that the lab accepts", async ({ launch, serve }, info) => {
  mkdirSync(info.outputPath("offered"), { recursive: true });
  makePack(info.outputPath("offered/a"), "<b>Paladin</b>");
  const server = await serve("--fighters", info.outputPath("offered"));
  const player = await (await launch({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 0.4, hasTouch: true, isMobile: true })).open(server.url);
  await player.sees("KNIGHT", "NINJA", "MAGE", "GOLEM", "MONK", "RANGER");
  await player.click("<B>PALADIN</B>*", "+");
  const file = await player.download(() => player.click("EXPORT"));
  expect(lab("check", file, "--matches", "1", "--json")).toMatchObject({ playable: true, name: "<b>Paladin</b>" });
});

test("a browser with a pack fights a desktop client without it, and a fresh profile plays the replay", async ({ launch, server, startDesktop }, info) => {
  const folder = makePack(info.outputPath("squire"), "Squire");
  edit(`${folder}/fighter.toml`, "damage = 13,", "damage = 17,");
  const player = await (await launch()).open(server.url);
  await drop(player, folder);
  await player.sees("SQUIRE*");
  await player.click("ONLINE", "START FIGHT", "MATCH OPTIONS");
  await player.choose("Rounds", "ONE ROUND");
  await player.choose("Health", "25 HP");
  await player.click("BACK");
  const desktop = await startDesktop(player.page.url(), `--cpu easy --fighter ranger --save-replays ${info.outputPath("replays")}`);
  await player.readyAgainstOpponent();
  await player.until(({ fight }) => fight?.tick > 0);
  await player.brawl(0, ({ screen }) => screen === "result");

  const [[line], { net }] = [await desktop.done, await player.state()];
  const file = info.outputPath("replays", readdirSync(info.outputPath("replays"))[0]);
  const replay = lab("replay", file, "--json");
  const browsers = info.outputPath("browser.txt");
  writeFileSync(browsers, `#replay=${await player.page.evaluate(() => localStorage.getItem("clash-circuit/replays.txt"))}`);
  expect([line.desyncs, net.desyncs, lab("replay", browsers, "--json").checksum, replay.checksum]).toEqual([0, 0, line.checksum, line.checksum]);
  expect(replay.fighters).toEqual([expect.stringMatching(/^pack_/), "ranger"]);
  await player.close();

  const fresh = await (await (await launch()).takeClock()).open(await replayLink(server, file));
  await seesPart(fresh, "SQUIRE*");
  await fresh.advance(replay.ticks + 60, 28);
  expect((await fresh.state()).fight.fighters.map(({ hp }) => hp)).toEqual(replay.hp);
});

test("a guest is shown that the opponent is player-made before READY", async ({ launch, server, startDesktop }, info) => {
  const link = `${server.url}?room=packs`;
  await startDesktop(link, `--pack ${makePack(info.outputPath("squire"), "Squire")}`);
  const guest = await (await launch()).open(link);
  await guest.sees("SQUIRE · PLAYER-MADE", "Their fighter is player-made. READY agrees to an unrated match.", "READY");
  await guest.click("READY");
  await seesPart(guest, "SQUIRE*");
});
