// Flashes as WCAG 2.3.1 defines them, counted in the real picture.

import { expect, lab, replayLink, test } from "./harness.js";

/** The standard's screen is 1024 × 768, and its ten-degree field 341 × 256. A cell is 16 of its pixels. */
const [COLUMNS, ROWS, FIELD_COLUMNS, FIELD_ROWS] = [64, 48, 21, 16];
const FLASH_CELLS = (FIELD_COLUMNS * FIELD_ROWS) / 4;
/** Changes this many frames apart still count as happening together. */
const TOGETHER_FRAMES = 4;

/** In the page: plays frames of 1/60 s, and gives the relative luminance of each one's cells. */
async function film([count, columns, rows]) {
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

/** For each frame and cell: 1 or -1 if it has lately risen or fallen by 0.1, with the darker under 0.8. */
function changes(frames) {
  const cells = Array.from(frames[0], (value) => ({ low: value, high: value, way: 0, at: 0 }));
  return frames.map((frame, number) =>
    cells.map((cell, place) => {
      const value = frame[place];
      const way = cell.way !== 1 && value - cell.low >= 0.1 && cell.low < 0.8 ? 1 : cell.way !== -1 && cell.high - value >= 0.1 && value < 0.8 ? -1 : 0;
      if (way) Object.assign(cell, { low: value, high: value, way, at: number });
      Object.assign(cell, { low: Math.min(cell.low, value), high: Math.max(cell.high, value) });
      return number - cell.at < TOGETHER_FRAMES ? cell.way : 0;
    }),
  );
}

/** The most pairs of opposing changes in any second, each over a quarter of any one field. */
function mostFlashesInASecond(frames) {
  const changed = changes(frames);
  let most = 0;
  for (let top = 0; top + FIELD_ROWS <= ROWS; top += 2) {
    for (let left = 0; left + FIELD_COLUMNS <= COLUMNS; left += 2) {
      const swings = [];
      changed.forEach((ways, number) => {
        const counts = { "-1": 0, 0: 0, 1: 0 };
        for (let row = top; row < top + FIELD_ROWS; row++) {
          for (let column = left; column < left + FIELD_COLUMNS; column++) counts[ways[row * COLUMNS + column]]++;
        }
        const way = counts[1] > counts[-1] ? 1 : -1;
        if (counts[way] >= FLASH_CELLS && way !== swings.at(-1)?.way) swings.push({ way, number });
        most = Math.max(most, Math.floor(swings.filter((swing) => number - swing.number < 60).length / 2));
      });
    }
  }
  return most;
}

test("the count is right for a strobe, a faint one and a small one", () => {
  const strobe = (bright, cells) => Array.from({ length: 120 }, (_, number) => new Float32Array(COLUMNS * ROWS).fill(number % 20 < 10 ? 0 : bright, 0, cells));
  expect([strobe(0.2, 3072), strobe(0.09, 3072), strobe(1, 3 * COLUMNS)].map(mostFlashesInASecond)).toEqual([3, 0, 0]);
});

for (const look of ["neon", "ink"]) {
  test(`in ${look}, the busiest fight never has three flashes in a second, and has none with Reduce flashes`, async ({ launch, server }, info) => {
    const file = info.outputPath("busiest.clash");
    const { busiest_tick, ticks } = lab("spar", file, "--busiest-of", "90");
    const counts = [];
    for (const reduce_flashes of ["off", "on"]) {
      const player = await (await launch({ viewport: { width: 256, height: 192 } })).takeClock();
      await (await player.prefer({ look, reduce_flashes })).open(await replayLink(server, file));
      const filmFrom = async (tick, count) => {
        await player.advance(Math.max(0, tick - (await player.state()).fight.tick), 28);
        return mostFlashesInASecond(await player.page.evaluate(film, [count, COLUMNS, ROWS]));
      };
      counts.push([await filmFrom(Math.min(busiest_tick - 40, ticks - 340), 130), await filmFrom(ticks - 80, 400)]);
      await player.close();
    }
    expect(Math.max(...counts[0]), String(counts)).toBeLessThan(3);
    expect(counts[0][1], "the K.O.'s negative is a flash, and must have been seen").toBeGreaterThan(0);
    expect(counts[1]).toEqual([0, 0]);
  });
}
