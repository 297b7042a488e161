// Every screen at four sizes: no words overlap, or leave the window. CLASH_SHOTS names a folder to
// photograph them into.

import { expect, test } from "./harness.js";
import { tour } from "./tour.js";

function faults(texts, { width, height }) {
  const shown = texts.filter(({ text }) => text.trim());
  const span = (first, second, from, size) => Math.min(first[from] + first[size], second[from] + second[size]) - Math.max(first[from], second[from]);
  const overlaps = (first, second) => span(first, second, "x", "width") > 2 && span(first, second, "y", "height") > 0.35 * Math.min(first.height, second.height);
  return shown.flatMap((own, place) => [
    ...(own.x < 0 || own.y < -1 || own.x + own.width > width + 1 || own.y + own.height > height + 1 ? [`${own.text} is cut off`] : []),
    ...shown.slice(0, place).filter((other) => overlaps(own, other)).map((other) => `${own.text} is over ${other.text}`),
  ]);
}

for (const [width, height] of [[360, 740], [740, 360], [1280, 720], [2560, 1080]]) {
  test(`every screen fits ${width}×${height}`, async ({ launch, serve }) => {
    const server = await serve("--link", "GitHub=https://code.example/", "--link", "Our club=https://club.example/");
    const [viewport, isPhone] = [{ width, height }, width < 1000];
    // Only the layout is judged, so it need not be drawn finely unless it is photographed.
    const deviceScaleFactor = process.env.CLASH_SHOTS ? Math.min(1.5, 1280 / width) : 320 / Math.max(width, height);
    const player = await (await launch({ viewport, deviceScaleFactor, hasTouch: isPhone, isMobile: isPhone })).takeClock();
    await player.open(server.url);
    await tour(player, async (name) => {
      expect.soft(faults((await player.state()).texts, viewport), name).toEqual([]);
      if (process.env.CLASH_SHOTS) await player.page.screenshot({ path: `${process.env.CLASH_SHOTS}/${width}-${name}.png` });
    });
  });
}
