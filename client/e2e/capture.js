// Films the README's capture and photographs the invitation's card, in the real client.
// `cargo xtask capture` runs it, and needs ffmpeg and img2webp.

import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { Player, lab, replayLink, startServer } from "./harness.js";

const FRAMES_A_SECOND = 24;
const [server, folder] = [await startServer(), await mkdtemp(`${tmpdir()}/clash-`)];

/** Saves a match between two Hard CPUs. */
function spar(first, second, seed) {
  const file = `${folder}/${first}-${second}.clash`;
  return { file, ...lab("spar", file, "--p1", first, "--p2", second, "--seed", String(seed)) };
}

/** The viewer's own controls are below this. */
const FILMED = { x: 0, y: 0, width: 1000, height: 500 };
let frames = 0;

/** Winds a replay on in a small window, which is quick, and then makes the window large. */
async function watch(file, from, use, { look = "neon", deviceScaleFactor = 1 } = {}) {
  const player = await (await Player.launch({ viewport: { width: 200, height: 124 }, deviceScaleFactor })).takeClock();
  await (await player.prefer({ look, camera: "follow", adaptive_resolution: false })).open(await replayLink(server, file));
  await player.advance(from, 20);
  const enlarge = () => player.page.setViewportSize({ width: 1000, height: 620 });
  return use(player, enlarge).finally(player.close);
}

/** Each time that a fighter was hurt without getting free: when it began, how many hits it took, and whether it was a throw. */
function findCombos({ file, ticks }) {
  return watch(file, 0, async (player) => {
    const [combos, open] = [[], []];
    for (let before, fight; (fight = (await player.state()).fight).tick < ticks - 10; before = fight) {
      for (const [side, { hp, state }] of fight.fighters.entries()) {
        if (!["stunned", "launched", "held"].includes(state)) open[side] = undefined;
        else open[side] ??= combos[combos.push({ tick: fight.tick, hits: 0, isThrow: state === "held" }) - 1];
        if (open[side] && hp < before.fighters[side].hp) open[side].hits++;
      }
      await player.advance(6, 6);
    }
    return combos;
  });
}

/** Gives the names of its frames. */
function film({ file }, from, count, look) {
  return watch(file, from, async (player, enlarge) => {
    await enlarge();
    for (const last = frames + count; frames < last; frames++) {
      await player.advance(120 / FRAMES_A_SECOND, 120);
      await player.screenshot({ path: `${folder}/${frames}.png`, clip: FILMED });
    }
    return Array.from({ length: count }, (_, place) => `small-${frames - count + place}.png`).join(" ");
  }, { look });
}

/** The first seed of a pairing that has such a combo, and the tick on which it begins. */
async function findMoment(first, second, isWanted) {
  for (let seed = 1; seed <= 20; seed++) {
    const match = spar(first, second, seed);
    const found = (await findCombos(match)).find(isWanted);
    if (found) return [match, found];
  }
  throw new Error(`${first} against ${second} never gives ${isWanted}`);
}

const [[opening, combo], [middle, grab]] = await Promise.all([
  findMoment("monk", "ranger", ({ hits }) => hits >= 3),
  findMoment("golem", "ninja", ({ isThrow, hits }) => isThrow && hits > 0),
]);
const ending = spar("ranger", "knight", 1);
const neon = `${await film(opening, combo.tick - 60, 68, "neon")} ${await film(middle, grab.tick - 50, 44, "neon")}`;
const ink = await film(ending, ending.ticks - 130, 52, "ink");
const run = (program, line) => execFileSync(program, line.split(" "), { cwd: folder });
run("ffmpeg", "-loglevel error -i %d.png -vf scale=720:-1:flags=area -start_number 0 small-%d.png");
// Halftone takes many times the bytes, but its contrast hides coarse compression.
run("img2webp", `-kmin 2 -kmax 3 -lossy -d ${Math.round(1000 / FRAMES_A_SECOND)} -q 75 ${neon} -q 12 ${ink} -o capture.webp`);
await copyFile(`${folder}/capture.webp`, "docs/capture.webp");

// Close on a duel's last blow, just after its negative.
await watch(opening.file, opening.ticks - 20, async (player, enlarge) => {
  await enlarge();
  await player.advance(46, 4);
  await player.screenshot({ path: "client/web/card.jpg", quality: 80, clip: { x: 280, y: 180, width: 600, height: 315 } });
}, { deviceScaleFactor: 2 });

await Promise.all([server.stop(), rm(folder, { recursive: true })]);
