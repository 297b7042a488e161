// Flashes as WCAG 2.3.1 defines them, counted in the real picture.

import { busiestDuel, expect, lab, replayLink, test } from "./harness.js";
import { drop, edit, makePack } from "./packs.js";

/** The standard's screen is 1024 × 768, and its ten-degree field 341 × 256. A cell is 16 of its pixels. */
const [COLUMNS, ROWS, FIELD_COLUMNS, FIELD_ROWS] = [64, 48, 21, 16];
const FLASH_CELLS = (FIELD_COLUMNS * FIELD_ROWS) / 4;
/** Changes within this many frames, which is one frame of 30 Hz video, count as concurrent. */
const TOGETHER_FRAMES = 2;

/** In the page: plays frames of 1/60 s, and gives the relative luminance of each one's cells. */
async function measureFrames([count, columns, rows]) {
  const canvas = document.getElementById("game");
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
  const linear = Array.from({ length: 256 }, (_, byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
  const [frames, side] = [[], canvas.width / columns];
  while (frames.length < count) {
    window.clockMs += 1000 / 60;
    await new Promise(requestAnimationFrame);
    context.drawImage(canvas, 0, 0);
    const [{ data }, cells] = [context.getImageData(0, 0, canvas.width, canvas.height), new Float32Array(columns * rows)];
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      const cell = Math.floor(pixel / canvas.width / side) * columns + Math.floor((pixel % canvas.width) / side);
      cells[cell] += (0.2126 * linear[data[4 * pixel]] + 0.7152 * linear[data[4 * pixel + 1]] + 0.0722 * linear[data[4 * pixel + 2]]) / side ** 2;
    }
    frames.push(cells);
  }
  return frames;
}

function film(player, count) {
  return player.painting(() => player.page.evaluate(measureFrames, [count, COLUMNS, ROWS]));
}

/** For each cell, the frames in which it had risen or fallen by 0.1, with the darker under 0.8. */
function changes(frames) {
  return Array.from(frames[0], (first, place) => {
    const found = [];
    let [low, high] = [first, first];
    frames.forEach(({ [place]: value }, frame) => {
      const last = found.at(-1)?.way;
      const way = last !== 1 && value - low >= 0.1 && low < 0.8 ? 1 : last !== -1 && high - value >= 0.1 && value < 0.8 ? -1 : 0;
      if (way) found.push({ way, frame });
      [low, high] = way ? [value, value] : [Math.min(low, value), Math.max(high, value)];
    });
    return found;
  });
}

/** A flash is a pair of opposing changes, in the same cells at the same time, over a quarter of a field. */
function mostFlashesIn(field, frameCount) {
  const together = { 1: Array(frameCount + TOGETHER_FRAMES).fill(0), "-1": Array(frameCount + TOGETHER_FRAMES).fill(0) };
  for (const { way, frame } of field.flat()) for (let late = 0; late < TOGETHER_FRAMES; late++) together[way][frame + late]++;
  const isLarge = ({ way, frame }) => Math.max(...together[way].slice(frame, frame + TOGETHER_FRAMES)) >= FLASH_CELLS;
  const large = field.map((cell) => cell.filter(isLarge).filter(({ way }, place, all) => way !== all[place - 1]?.way));
  const flashesFrom = (start) => {
    const counts = large.map((cell) => Math.floor(cell.filter(({ frame }) => frame >= start && frame < start + 60).length / 2));
    return counts.sort((first, second) => second - first)[FLASH_CELLS - 1];
  };
  return Math.max(0, ...[...new Set(large.flat().map(({ frame }) => frame))].map(flashesFrom));
}

function mostFlashesInASecond(frames) {
  const cells = changes(frames);
  let most = 0;
  for (let top = 0; top + FIELD_ROWS <= ROWS; top += 2) {
    for (let left = 0; left + FIELD_COLUMNS <= COLUMNS; left += 2) {
      const rows = Array.from({ length: FIELD_ROWS }, (_, row) => (top + row) * COLUMNS + left);
      most = Math.max(most, mostFlashesIn(rows.flatMap((first) => cells.slice(first, first + FIELD_COLUMNS)), frames.length));
    }
  }
  return most;
}

test("the count is right for a strobe, a faint one and a small one", () => {
  const strobe = (bright, cells) => Array.from({ length: 120 }, (_, number) => new Float32Array(COLUMNS * ROWS).fill(number % 20 < 10 ? 0 : bright, 0, cells));
  expect([strobe(0.2, 3072), strobe(0.09, 3072), strobe(1, 3 * COLUMNS)].map(mostFlashesInASecond)).toEqual([3, 0, 0]);
});

for (const [look, camera] of [["neon", "fixed"], ["ink", "fixed"], ["neon", "follow"], ["ink", "follow"]]) {
  test(`in ${look} with the ${camera} camera, the busiest fight never has three flashes in a second, and has none with Reduce flashes`, { tag: "@system" }, async ({ launch, server }, info) => {
    const { file, busiest_tick, ticks } = busiestDuel(info.project.outputDir);
    const counts = [];
    for (const reduce_flashes of ["off", "on"]) {
      const player = await (await launch({ viewport: { width: 256, height: 192 } })).takeClock();
      await (await player.prefer({ look, camera, reduce_flashes, adaptive_resolution: false })).open(await replayLink(server, file));
      const filmFrom = async (tick, count) => {
        await player.advance(Math.max(0, tick - (await player.state()).fight.tick), 28);
        return mostFlashesInASecond(await film(player, count));
      };
      counts.push([await filmFrom(Math.min(busiest_tick - 40, ticks - 340), 130), await filmFrom(ticks - 80, 400)]);
      await player.close();
    }
    expect(Math.max(...counts[0]), String(counts)).toBeLessThan(3);
    expect(counts[0][1], "the K.O.'s negative is a flash, and must have been seen").toBeGreaterThan(0);
    expect(counts[1]).toEqual([0, 0]);
  });
}

test("nor does a full roof, where one K.O. follows another", async ({ launch, server }, info) => {
  const file = info.outputPath("roof.clash");
  // K.O.s come fastest in Classic.
  lab("waves", "--rules", "1", "--from-wave", "8", "--fighter", "knight", "--partner", "mage", "--cpu", "hard", "--save", file, "--json");
  const player = await (await launch({ viewport: { width: 256, height: 192 } })).takeClock();
  await (await player.prefer({ adaptive_resolution: false })).open(await replayLink(server, file));
  await player.advance(500, 28);
  const count = mostFlashesInASecond(await film(player, 420));
  expect((await player.state()).fight.rooftop.knockouts).toBeGreaterThan(4);
  expect([1, 2]).toContain(count);
});

for (const look of ["neon", "ink"]) {
  test(`nor, in ${look}, does a player-made fighter that is made to flash`, async ({ launch, server }, info) => {
    const folder = makePack(info.outputPath("strobe"), "Strobe");
    const sheet = `[[parts]]\nshape.quad = [{ on = "near_hand" }, { on = "far_hand" }, { on = "far_foot" }, { on = "near_foot" }]
      grown = 24\nfill = { color = "white", ink = "black" }\n`;
    const spread = (x) => `{ hip = [${x}, 80], lean = 0, near_hand = [${x + 70}, 150], far_hand = [${x - 70}, 150], aim = 90, near_foot = [${x + 70}, 4], far_foot = [${x - 70}, 4] }`;
    const curled = "{ hip = [-80, 10], lean = 90, near_hand = [-80, 10], far_hand = [-80, 10], aim = 90, near_foot = [-80, 10], far_foot = [-80, 10] }";
    edit(`${folder}/fighter.toml`, "size_percent = 100", "size_percent = 125");
    edit(`${folder}/fighter.toml`, "cooldown_ticks = 34", "cooldown_ticks = 22");
    edit(`${folder}/look.toml`, /(_bone_px|torso_px) = \d+/g, "$1 = 48");
    edit(`${folder}/look.toml`, "[[parts]]", `${sheet}[[parts]]`);
    edit(`${folder}/look.toml`, /^(wind_up|stance|follow_through) .*/gm, `$1 = ${curled}`);
    edit(`${folder}/look.toml`, /^contact .*/gm, `contact = ${spread(80)}`);
    const player = await (await launch({ viewport: { width: 256, height: 192 } })).takeClock();
    // This seed gives the plainest backdrop, against which a body changes the picture most.
    await player.loadDice(2);
    await (await player.prefer({ look, camera: "follow", adaptive_resolution: false })).open(server.url);
    await drop(player, folder);
    await player.sees("STROBE*");
    await player.advance(600, 30);
    await player.click("TRAINING", "START FIGHT");
    await player.advance(240, 30);
    const frames = [];
    for (let jab = 0; jab < 10; jab++) {
      await player.press("KeyJ");
      frames.push(...(await film(player, 12)));
    }
    expect(Math.max(...changes(frames).map(({ length }) => length)), "it must have been flickering").toBeGreaterThan(12);
    expect(mostFlashesInASecond(frames)).toBeLessThan(3);
  });
}
