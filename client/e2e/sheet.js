// Makes contact sheets from the real client, in both looks: each fighter's moves at anticipation,
// contact and recovery, and each tier of hit as it plays out. `cargo xtask sheets` runs it.

import { mkdir } from "node:fs/promises";
import { Player, startServer } from "./harness.js";

const [folder, framesJson, only = ""] = process.argv.slice(2);
const KEYS = { jump: "KeyW", crouch: "KeyC", dash: "KeyU", punch: "KeyJ", kick: "KeyK", special: "KeyL", heavy: "KeyI", throw: "KeyO", block: "KeyS", away: "KeyA" };
const WINDOW = { width: 1000, height: 600 };
/** Between pictures, where drawing is only a cost. */
const HASTY_WINDOW = { width: 250, height: 150 };
/** Round player 1's starting place. */
const CLIP = { x: 160, y: 160, width: 300, height: 300 };
const frames = JSON.parse(framesJson);

/** A picture after each of these waits. */
async function shoot(player, waits, clip) {
  let html = "";
  for (const ticks of waits) {
    await player.advance(ticks, 8);
    await player.page.setViewportSize(WINDOW);
    await player.frames(3);
    html += `<img src="data:image/png;base64,${(await player.screenshot({ clip })).toString("base64")}">`;
    await player.page.setViewportSize(HASTY_WINDOW);
  }
  return html;
}

async function* moves(player, fighter) {
  await player.click("TRAINING", "START FIGHT");
  // A finisher needs a fight that has been played up to it, and is with the tiers.
  const isPlain = ({ input, damage }) => damage < 35 && input?.split("+").every((button) => KEYS[button]);
  const plain = frames.filter((move) => move.fighter === fighter && isPlain(move));
  // Buttons pressed at rest give the first move that has them. The others follow a hit or a stance.
  for (const { move, input, startup, active, recovery } of plain.filter((move) => move === plain.find(({ input }) => input === move.input))) {
    await player.press("KeyR");
    await player.advance(30, 10);
    const keys = input.split("+").map((button) => KEYS[button]);
    for (const key of keys) await player.keys.down(key);
    await player.advance(1);
    for (const key of keys) await player.keys.up(key);
    const drawnBack = Math.round(startup * 0.55);
    yield [move, await shoot(player, [drawnBack, startup - drawnBack, active + Math.round(recovery * 0.4)], CLIP)];
  }
}

async function* tiers(player, fighter) {
  await player.click("START FIGHT");
  for (let turn = 0, shown = 0; shown < 4; turn++) {
    await player.closeIn(62);
    const [{ mana }, { hp }] = (await player.state()).fight.fighters;
    const finishes = hp <= 35 && mana === 3 && shown === 3;
    const input = finishes ? "crouch+special" : turn === 0 || hp <= 35 ? "punch" : hp > 45 ? "kick" : "heavy";
    const { startup } = frames.find((move) => move.fighter === fighter && move.input === input && (!finishes || move.damage === 35));
    const { tier, move } = await player.land(input.split("+").map((button) => KEYS[button]), startup);
    if (tier > shown) yield [`Tier ${(shown = tier)}: ${move}`, await shoot(player, [0, 9, 24])];
  }
  await player.advance(120, 20);
  yield ["FINISH", await shoot(player, [60, 90, 150])];
}

await mkdir(folder, { recursive: true });
const server = await startServer();
for (const fighter of new Set(frames.map((move) => move.fighter))) {
  for (const look of ["neon", "ink"]) {
    for (const [subject, columns] of [[moves, 3], [tiers, 1]]) {
      const name = `${fighter}-${subject.name}-${look}`;
      if (!new RegExp(only).test(name)) continue;
      const player = await (await Player.launch({ viewport: HASTY_WINDOW })).takeClock();
      await player.prefer({ fighter, look, two_people: true, round_seconds: 0, adaptive_resolution: false });
      let html = `<style>body{margin:0;background:#000;color:#fff;font:14px sans-serif;display:grid;grid:auto/repeat(${columns},1fr)}img{width:33%}</style>`;
      for await (const [caption, pictures] of subject(await player.open(server.url), fighter)) html += `<div>${caption}<br>${pictures}</div>`;
      await player.page.goto("about:blank");
      await player.page.setViewportSize({ width: 2000, height: 600 });
      await player.page.setContent(html);
      await player.page.screenshot({ path: `${folder}/${name}.png`, fullPage: true });
      await player.close();
    }
  }
}
await server.stop();
