// Times what a player waits for, through the screens, with the processor throttled to a quarter.

import { readFile } from "node:fs/promises";
import { Player, lab, startServer } from "./harness.js";
import { drop, makePack } from "./packs.js";
import { Visitor } from "./visitor.js";

const HOUR = new URL("fights/hour.clash", import.meta.url).pathname;
const LAPTOP = { viewport: { width: 1180, height: 640 } };

/** In the page: notes each task of 50 ms or more, and the time of the last press. */
function watchTasks() {
  window.tasks = [];
  new PerformanceObserver((list) => window.tasks.push(...list.getEntries())).observe({ type: "longtask" });
  for (const type of ["pointerup", "drop"]) addEventListener(type, () => (window.pressedMs = performance.now()), { capture: true });
}

async function openThrottled(url, stored = {}) {
  const player = await Player.launch(LAPTOP);
  await player.page.addInitScript(watchTasks);
  await player.page.addInitScript((stored) => location.host && Object.assign(localStorage, stored), stored);
  await (await player.page.context().newCDPSession(player.page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  return player.open(url);
}

/** Prints how long it was since the last press, or since the page was asked for, and the longest frame since then. */
async function report(player, name) {
  const ms = await player.page.evaluate(() => performance.now() - (window.pressedMs ?? 0));
  await player.frames(10);
  const longest = await player.page.evaluate(() => {
    const since = window.tasks.filter(({ startTime, duration }) => startTime + duration > (window.pressedMs ?? 0));
    return Math.max(0, ...since.map(({ duration }) => duration));
  });
  console.log(`${name}: ${(ms / 1000).toFixed(2)} s; longest frame ${longest ? longest.toFixed(0) : "under 50"} ms`);
}

async function time(player, name, label, awaited) {
  await player.click(label);
  await player.page.waitForFunction((awaited) => window.clash().texts.some(({ text }) => text === awaited), awaited, { polling: 50, timeout: 300_000 });
  await report(player, name);
}

/** The storage of somebody who has twelve packs, and thirty duels of their own. */
async function fullStorage(server, folder) {
  const player = await (await Player.launch()).open(server.url);
  for (let count = 1; count <= 12; count++) {
    await drop(player, makePack(`${folder}/pack${count}`, `Pack ${count}`));
    await player.page.waitForFunction((count) => localStorage["clash-circuit/fighters.txt"]?.trim().split("\n").length === count, count);
  }
  const [replays, matches] = [[], []];
  for (let seed = 1; seed <= 30; seed++) {
    lab("spar", `${folder}/own.clash`, "--rounds", "2", "--seed", `${seed}`, "--cpu", "normal");
    replays.push(await readFile(`${folder}/own.clash`, "base64url"));
    matches.push({ played_at: 0, seed, is_player_2: false });
  }
  const stored = await player.page.evaluate(() => ({ ...localStorage })).finally(player.close);
  return { ...stored, "clash-circuit/replays.txt": replays.join("\n"), "clash-circuit/career.json": JSON.stringify({ version: 1, matches }) };
}

async function timeWorkshop(player, name, fighter) {
  const root = player.page.locator("#workshop");
  const press = (name) => root.getByRole("button", { name, exact: true }).first().click();
  await player.click("WORKSHOP");
  const button = root.getByRole("button", { name: fighter }).first();
  await button.waitFor();
  await report(player, `Opening the workshop, ${name}`);
  await button.click();
  await root.locator('[data-key="near_hand"]').waitFor();
  await report(player, "… a fighter in it");
  await press("TRY");
  await player.sees("TRAINING DUMMY");
  await report(player, "… TRY");
  await press("‹ WORKSHOP");
  await press("CHECK");
  await root.getByText("In all").waitFor({ timeout: 300_000 });
  await report(player, "… and CHECK");
}

async function timeReplay(player, name, file) {
  await drop(player, file);
  await player.sees("PLAY AS P1");
  await report(player, `Opening ${name}`);
  const length = (await player.state()).texts.findLast(({ text }) => /^\d+:\d\d$/.test(text));
  await player.tap({ x: length.x - 60, y: length.y + length.height / 2 });
  await report(player, `… seeking to tick ${(await player.state()).fight.tick}`);
  await time(player, "… its review", "REVIEW", "OPENINGS");
}

async function timeBracket(server) {
  const link = `${server.url}?room=waits`;
  const player = await openThrottled(link);
  await player.sees("READY");
  for (let guest = 1; guest < 32; guest++) await Visitor.enter(link, `Guest ${guest}`, { intent: "Queue" });
  await player.click("FIGHT NIGHT", "TOURNAMENT");
  await time(player, "A bracket of 32", "START THE TOURNAMENT", "TABLES");
  await player.close();
}

export async function measureWaits(folder) {
  const server = await startServer(["--max-per-ip", "0"]);
  const newcomer = await openThrottled(server.url);
  await report(newcomer, "Start-up, with nothing stored");
  await timeWorkshop(newcomer, "with no packs", "Knight");
  await newcomer.close();

  const stored = await fullStorage(server, folder);
  const regular = await openThrottled(server.url, stored);
  await report(regular, "Start-up, with twelve packs and thirty replays");
  await time(regular, "The list of replays", "REPLAYS", "BACK");
  await regular.click("BACK", "RIVALS", "START FIGHT", "GHOSTS");
  await time(regular, "A ghost of thirty matches", "MAKE MY GHOST", "REMAKE");
  await regular.click("BACK", "SETTINGS", "BACKUP");
  const backup = await regular.download(() => regular.click("SAVE A BACKUP"));
  await report(regular, "Saving a backup of all that");
  await regular.press("Escape");
  await timeWorkshop(regular, "with twelve", "Pack 12");

  const other = await openThrottled(server.url);
  await drop(other, backup);
  await other.sees("RESTORE");
  await report(other, "Opening that backup");
  await time(other, "… and restoring it", "RESTORE", "DONE");
  await Promise.all([regular.close(), other.close()]);

  for (const [name, file] of [["a match's replay", `${folder}/own.clash`], ["an hour's replay", HOUR]]) {
    const watcher = await openThrottled(server.url);
    await timeReplay(watcher, name, file);
    await watcher.close();
  }
  await timeBracket(server);
  await server.stop();
}
