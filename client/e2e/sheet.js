// Makes a contact sheet for each fighter from the real client: every move at anticipation, contact
// and recovery. `cargo xtask sheets` runs it.

import { mkdir } from "node:fs/promises";
import { Player, startServer } from "./harness.js";

const [folder, framesJson] = process.argv.slice(2);
const KEYS = { jump: "KeyW", crouch: "KeyC", dash: "KeyU", punch: "KeyJ", kick: "KeyK", special: "KeyL", heavy: "KeyI" };
const BANNER_TICKS = 210;
const WINDOW = { width: 1000, height: 600 };
/** Round player 1's starting place. */
const CLIP = { x: 160, y: 160, width: 300, height: 300 };

async function shootMove(player, { input, startup, active, recovery }) {
  await player.press("KeyR");
  await player.advance(BANNER_TICKS, 30);
  const keys = input.split("+").map((button) => KEYS[button]);
  for (const key of keys) await player.keys.down(key);
  await player.advance(1);
  for (const key of keys) await player.keys.up(key);

  const [shots, drawnBack] = [[], Math.round(startup * 0.55)];
  for (const ticks of [drawnBack, startup - drawnBack, active + Math.round(recovery * 0.4)]) {
    await player.advance(ticks, 8);
    shots.push(`<img src="data:image/png;base64,${(await player.page.screenshot({ clip: CLIP })).toString("base64")}">`);
  }
  return shots.join("");
}

await mkdir(folder, { recursive: true });
const server = await startServer();
const player = await (await Player.launch({ viewport: WINDOW })).takeClock();
// A finisher needs a fight that has been played up to it.
const moves = JSON.parse(framesJson).filter(({ input }) => input !== "crouch+special");
for (const fighter of new Set(moves.map((move) => move.fighter))) {
  await player.open(server.url);
  await player.click(fighter.toUpperCase(), "TRAINING", "START FIGHT");
  let html = "<style>body{margin:0;background:#000;color:#fff;font:14px sans-serif;display:grid;grid:auto/repeat(3,1fr)}img{width:33%}</style>";
  for (const move of moves.filter((move) => move.fighter === fighter)) {
    html += `<div>${move.move}<br>${await shootMove(player, move)}</div>`;
  }
  await player.page.setViewportSize({ width: 2000, height: 600 });
  await player.page.goto("about:blank");
  await player.page.setContent(html);
  await player.page.screenshot({ path: `${folder}/${fighter}.png`, fullPage: true });
  await player.page.setViewportSize(WINDOW);
}
await player.browser.close();
await server.stop();
