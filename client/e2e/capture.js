// Films the README's capture and photographs the invitation's card, in the real client.
// `cargo xtask capture` runs it, and needs ffmpeg and img2webp.

import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { Player, lab, replayLink, startServer } from "./harness.js";

const FRAMES_A_SECOND = 24;
const [server, folder] = [await startServer(), await mkdtemp(`${tmpdir()}/clash-`)];
const [duel, roof] = [`${folder}/duel.clash`, `${folder}/roof.clash`];
const { ticks } = lab("spar", duel, "--p1", "knight", "--p2", "ninja", "--seed", "4");
lab("waves", "--seed", "2", "--from-wave", "5", "--fighter", "ninja", "--cpu", "hard", "--save", roof, "--json");

/** The viewer's own controls are below this. */
const FILMED = { x: 0, y: 0, width: 1000, height: 500 };
let frames = 0;

/** Winds a replay on in a small window, which is quick, and then makes the window large. */
async function watch(file, from, use, deviceScaleFactor = 1) {
  const player = await (await Player.launch({ viewport: { width: 200, height: 124 }, deviceScaleFactor })).takeClock();
  await (await player.prefer({ adaptive_resolution: false })).open(await replayLink(server, file));
  await player.advance(from, 20);
  const enlarge = () => player.page.setViewportSize({ width: 1000, height: 620 });
  return use(player, enlarge).finally(player.close);
}

/** Gives the names of its frames. */
function film(file, from, count) {
  return watch(file, from, async (player, enlarge) => {
    await enlarge();
    for (const last = frames + count; frames < last; frames++) {
      await player.advance(120 / FRAMES_A_SECOND, 120);
      await player.screenshot({ path: `${folder}/${frames}.png`, clip: FILMED });
    }
    return Array.from({ length: count }, (_, place) => `small-${frames - count + place}.png`).join(" ");
  });
}

const secondKnockout = await watch(roof, 0, async (player) => {
  while ((await player.state()).fight.rooftop.knockouts < 2) await player.advance(20, 20);
  return (await player.state()).fight.tick;
});
const [neon, ink] = [await film(duel, ticks - 420, 112), await film(roof, secondKnockout - 170, 56)];
const run = (program, line) => execFileSync(program, line.split(" "), { cwd: folder });
run("ffmpeg", "-loglevel error -i %d.png -vf scale=720:-1:flags=area -start_number 0 small-%d.png");
// Halftone takes many times the bytes, but its contrast hides coarse compression.
run("img2webp", `-kmin 2 -kmax 3 -lossy -d ${Math.round(1000 / FRAMES_A_SECOND)} -q 75 ${neon} -q 12 ${ink} -o capture.webp`);
await copyFile(`${folder}/capture.webp`, "docs/capture.webp");

// Close on the duel's last blow, just after its negative.
await watch(duel, ticks - 20, async (player, enlarge) => {
  await enlarge();
  await player.advance(46, 4);
  await player.screenshot({ path: "client/web/card.jpg", quality: 80, clip: { x: 280, y: 180, width: 600, height: 315 } });
}, 2);

await Promise.all([server.stop(), rm(folder, { recursive: true })]);
