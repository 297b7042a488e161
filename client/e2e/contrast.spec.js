// Every fighter stands out from every backdrop in Neon, measured in the picture's pixels.

import { expect, test } from "./harness.js";

const [WIDTH, HEIGHT] = [1000, 600];
/** Where the fixed camera puts the arena in such a window, as in `layout.rs`. */
const [SCALE, FLOOR_Y] = [WIDTH / 984, 442];
const PAIRS = [["knight", "ninja"], ["mage", "golem"], ["monk", "ranger"]];
const BACKDROPS = 4;

/** As WCAG defines it. */
function luminance(pixels, x, y) {
  const linear = (byte) => (byte <= 10 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return [0.2126, 0.7152, 0.0722].reduce((sum, weight, channel) => sum + weight * linear(pixels[4 * (y * WIDTH + x) + channel]), 0);
}

/**
 * The contrast across a fighter's outline, on each row of pixels and from both sides. The outline is the first sharp
 * step in the difference from `empty`, which is the same moment with nobody there. A glow makes no such step.
 */
function contrasts({ pixels, fighters }, empty, side) {
  const { x: feetX, y: feetY } = fighters[side];
  const middle = Math.round(WIDTH / 2 + (feetX - 480) * SCALE);
  const change = (x, y, channel) => pixels[4 * (y * WIDTH + x) + channel] - empty.pixels[4 * (y * WIDTH + x) + channel];
  const found = [];
  for (let height = 22; height < 105; height++) {
    const y = Math.round(FLOOR_Y - (feetY + height) * SCALE);
    for (const inward of [1, -1]) {
      const columns = Array.from({ length: 110 }, (_, step) => middle - inward * (110 - step));
      const edge = columns.find((x) => [0, 1, 2].some((channel) => Math.abs(change(x + inward, y, channel) - change(x - inward, y, channel)) > 28));
      if (edge === undefined) continue;
      const outside = luminance(pixels, edge - 2 * inward, y) + 0.05;
      const line = [1, 2, 3, 4].map((depth) => (luminance(pixels, edge + depth * inward, y) + 0.05) / outside);
      found.push(Math.max(...line.flatMap((ratio) => [ratio, 1 / ratio])));
    }
  }
  return found;
}

/** Two pictures of a duel. Before each, the players hold some keys. */
async function photograph(launch, server, dice, [fighter, opponent], [first, second]) {
  const player = await (await (await launch({ viewport: { width: WIDTH, height: HEIGHT } })).takeClock()).loadDice(dice);
  await player.prefer({ fighter, opponent, two_people: true, adaptive_resolution: false });
  await (await player.open(server.url)).click("START FIGHT");
  await player.skipVersusCard();
  await hold(player, first, 420);
  const early = await look(player);
  await hold(player, second, 40);
  return look(player).then((late) => [early, late]).finally(player.close);
}

/** It crosses as text, because Playwright is slow to carry a large array. */
async function look(player) {
  const shot = (await player.screenshot()).toString("base64");
  const bytes = await player.page.evaluate(async (shot) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, image.width, image.height).data.buffer).toBase64();
  }, shot);
  return { pixels: Buffer.from(bytes, "base64"), fighters: (await player.state()).fight.fighters };
}

async function hold(player, keys, ticks) {
  for (const key of keys) await player.keys.down(key);
  await player.advance(ticks, 20);
  for (const key of keys) await player.keys.up(key);
}

test("each fighter's outline has a contrast of 3 to 1 against each backdrop, on the floor and in a jump", { tag: "@system" }, async ({ launch, server }) => {
  test.slow();
  const skies = new Set();
  for (let dice = 1; skies.size < BACKDROPS; dice++) {
    expect(dice).toBeLessThan(30);
    const empty = await photograph(launch, server, dice, PAIRS[0], [["KeyA", "ArrowRight"], []]);
    const sky = empty[0].pixels.toString("hex", 4 * (200 * WIDTH + 300), 4 * (200 * WIDTH + 700));
    if (skies.has(sky)) continue;
    skies.add(sky);
    for (const pair of PAIRS) {
      const [standing, jumping] = await photograph(launch, server, dice, pair, [[], ["KeyW", "ArrowUp"]]);
      for (const [side, fighter] of pair.entries()) {
        for (const [pose, ratios] of [["standing", contrasts(standing, empty[0], side)], ["jumping", contrasts(jumping, empty[1], side)]]) {
          // On a few rows a weapon's light, or a pulse of the circuit, lies against the outline.
          const tenth = ratios.toSorted((first, second) => first - second)[Math.floor(ratios.length / 10)];
          expect.soft(ratios.length).toBeGreaterThan(100);
          expect.soft(tenth, `${fighter}, ${pose}, with dice ${dice}`).toBeGreaterThanOrEqual(3);
        }
      }
    }
  }
});
