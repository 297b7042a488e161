// A walk through every screen.

import { readFile } from "node:fs/promises";
import { Visitor } from "./visitor.js";

/** Each screen, by what is clicked to reach it from the one before. A key is in lower case. */
const TOUR = [
  ["menu"],
  ["fighters", "+"],
  ["options", "BACK", "OPTIONS"],
  ["settings", "BACK", "SETTINGS"],
  ["sound", "SOUND"],
  ["effects", "EFFECTS"],
  ["touch", "TOUCH"],
  ["editor", chooseStick, "MOVE THE BUTTONS…"],
  ["name", "DONE", chooseUsualButtons, "ONLINE"],
  ["backup", "BACKUP"],
  ["restore", dropBackup],
  ["controls", "BACK", "CONTROLS"],
  ["rebinding", "KEYBOARD…"],
  ["about", "BACK", "escape", "ABOUT"],
  ["lobby", "BACK", "ONLINE", "START FIGHT"],
  ["terms", "MATCH OPTIONS"],
  ["join", "BACK", "JOIN BY CODE"],
  ["training", "BACK", "BACK", "TRAINING", "START FIGHT"],
  ["tools", "TOOLS"],
  ["replies", "REPLIES"],
  ["record", "RECORD"],
  ["display", "DISPLAY"],
  ["room", "ROOM"],
  ["trials", "TRIALS"],
  ["lesson", "FIRST LESSON"],
  ["trial", "TOOLS", "FULL CHAIN"],
  ["overlays", "LEAVE", "TOOLS", "DISPLAY", "Input history", "Damage, hit log", "Frame meter", "Quick bar", "BACK", landPunch],
  ["hit-sheet", "TOOLS", "Hit sheet", "BACK"],
  ["pause", "TOOLS", "Input history", "Damage, hit log", "Frame meter", "Hit sheet", "BACK", "MENU"],
  ["moves", "MOVE LIST"],
  ["card", "escape", "QUIT TO MENU", "VERSUS", "OPTIONS", chooseShortMatch, "BACK", "START FIGHT"],
  ["versus", (player) => player.skipVersusCard()],
  ["question", "escape", "QUIT TO MENU"],
  ["result", "KEEP PLAYING", (player) => player.advanceUntil("REMATCH")],
  ["viewer", "WATCH REPLAY"],
  ["review", "REVIEW", (player) => player.sees("TRY IT")],
  ["drill", "TRY IT"],
  ["verdict", (player) => player.advanceUntil("TRY AGAIN")],
  ["replays", "REVIEW", "BACK", "MENU", "QUIT TO MENU", "REPLAYS"],
  ["rivals", "BACK", "RIVALS", "START FIGHT"],
  ["ghosts", dropGhost],
  ["habit", "HABIT"],
  ["arcade", "BACK", "ARCADE", storeArcadeRun(7), "START FIGHT"],
  ["ending", "BACK", storeArcadeRun(8), "START FIGHT", (player) => player.advance(84, 28)],
  ["daily", "DONE", "BACK", "DAILY", "START FIGHT"],
  ["heroes", "BACK", "ROOFTOP", "OPTIONS"],
  ["rooftop", "BACK", "START FIGHT"],
];

async function dropBackup(player) {
  await player.drop(await readFile(new URL("../tests/stored/backup-1.json", import.meta.url)));
  await player.sees("RESTORE");
}

async function dropGhost(player) {
  await player.drop(await readFile(new URL("../../shared/tests/samples/ghost.link", import.meta.url)));
  await player.sees("REMOVE");
}

function chooseStick(player) {
  return player.choose("Touch buttons", "STICK AND ARC");
}

function chooseUsualButtons(player) {
  return player.choose("Touch buttons", "AUTOMATIC");
}

async function chooseShortMatch(player) {
  await player.choose("CPU level", "HARD");
  await player.choose("Rounds", "ONE ROUND");
}

function storeArcadeRun(stage) {
  const run = { fighter: "ranger", seed: 1, stage, score: 48_310, continues: 12, retries: 0, has_lost: stage < 8 };
  const records = [{ fighter: "ranger", score: 61_200, stages: 8, continues: 12, played_at: 1 }];
  const text = JSON.stringify({ version: 1, run, records, wardrobes: { ranger: { earned: "shadow", worn: "shadow" } } });
  return ({ page }) => page.evaluate((text) => localStorage.setItem("clash-circuit/arcade.json", text), text);
}

async function landPunch(player) {
  await player.closeIn(56);
  await player.land(["KeyJ"], 8);
}

/** Calls `visit` with each screen's name while it is shown. The player's clock must have been taken. */
export async function tour(player, visit) {
  for (const [name, ...steps] of TOUR) {
    for (const step of steps) {
      if (step === "escape") await player.press("Escape").then(() => player.frames(3));
      else await (typeof step === "string" ? player.click(step) : step(player));
    }
    // Some steps need keys, and a phone is to be seen as a finger leaves it.
    if (player.touches) await player.restFinger();
    await player.advance(84, 28);
    await visit(name);
  }
}

/** The same for a room of eight, which the player has just opened. It needs the real clock. */
export async function nightTour({ player, link, startDesktop }, visit) {
  const go = async (name, ...labels) => (await player.click(...labels), visit(name));
  await player.click("MATCH OPTIONS");
  await player.choose("Rounds", "ONE ROUND");
  await player.choose("Health", "25 HP");
  await player.click("BACK", "FIGHT NIGHT", "ROOM");
  await player.choose("Ready timer", "300 SECONDS");
  await player.click("PEOPLE", "SIT OUT");
  const clients = [await startDesktop(link, "--cpu hard --name Maximilian-Wolff"), await startDesktop(link, "--cpu easy --name Bo --fighter mage")];
  await Promise.all(clients.map(({ done }) => done));
  for (const name of ["Cy", "Dee", "Zoë", "ゆうき", "Hildegard Müller", "Gus", "Flo"]) await Visitor.enter(link, name, { intent: "Queue" });

  await go("night-people", "PLAY");
  await go("night-person", "Zoë");
  await go("night-emotes", "BACK", "EMOTE");
  await go("night-standings", "BACK", "STANDINGS");
  await go("night-replays", "REPLAYS");
  await go("night-room", "ROOM");
  await go("night-key", "PLAY ON ANOTHER DEVICE");
  await go("night-queue", "BACK", "BACK");
  await go("night-setup", "FIGHT NIGHT", "TOURNAMENT");
  await player.choose("Tables", "3");
  await player.click("START THE TOURNAMENT");
  await player.until(({ texts }) => texts.some(({ text }) => text === "GRAND FINAL") && !texts.some(({ text }) => text.startsWith("Your turn")));
  await go("night-pairing", "Gus");
  await go("night-bracket", "Gus WINS");
  await go("night-tables", "TABLES");
  await player.press("Escape");
  await player.sees("READY");
  await visit("night-seated");
}
