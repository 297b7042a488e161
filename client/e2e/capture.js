// Films the README's capture and photographs the invitation's card, in the real client.
// `cargo xtask capture` runs it, and needs ffmpeg.

import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { Player, lab, replayLink, startServer } from "./harness.js";

const FRAMES_A_SECOND = 24;
const [server, folder] = [await startServer(), await mkdtemp(`${tmpdir()}/clash-`)];
const [duel, roof] = [`${folder}/duel.clash`, `${folder}/roof.clash`];
const { ticks } = lab("spar", duel, "--p1", "knight", "--p2", "ninja", "--seed", "4");
lab("waves", "--seed", "1", "--from-wave", "7", "--fighter", "ninja", "--cpu", "hard", "--save", roof, "--json");

/** The viewer's own controls are below this. */
const FILMED = { x: 0, y: 0, width: 1000, height: 500 };
let frames = 0;

async function film(file, from, count) {
  const player = await (await Player.launch({ viewport: { width: 250, height: 155 } })).takeClock();
  await (await player.prefer({ adaptive_resolution: false })).open(await replayLink(server, file));
  await player.advance(from, 20);
  await player.page.setViewportSize({ width: 1000, height: 620 });
  for (const last = frames + count; frames < last; frames++) {
    await player.advance(120 / FRAMES_A_SECOND, 120);
    await player.page.screenshot({ path: `${folder}/${frames}.png`, clip: FILMED });
  }
  await player.close();
}

await film(duel, ticks - 420, 108);
await film(roof, 640, 96);
const ffmpeg = (line) => execFileSync("ffmpeg", ["-y", "-loglevel", "error", ...line.split(" ")]);
ffmpeg(`-framerate ${FRAMES_A_SECOND} -i ${folder}/%d.png -vf scale=800:-1:flags=lanczos -c:v libwebp_anim -quality 52 -loop 0 docs/capture.webp`);
// Just after the duel's last blow.
ffmpeg(`-i ${folder}/87.png -vf scale=-1:630,crop=1200:630 -q:v 5 client/web/card.jpg`);
await Promise.all([server.stop(), rm(folder, { recursive: true })]);
