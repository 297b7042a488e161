// Every screen at five sizes, in every language: no text is cut off, overlaps another, or is under 11 px.
// CLASH_SHOTS names a folder to photograph them into, in the look that CLASH_LOOK names.

import { readdirSync } from "node:fs";
import { expect, test } from "./harness.js";
import { nightTour, tour } from "./tour.js";

/** English is last, since the tour finds its way in it. */
const LANGUAGES = [...readdirSync(new URL("../../assets/locales", import.meta.url)).filter((name) => !/^en$|\./.test(name)), "en"];
const SIZES = [[360, 640], [390, 844], [844, 390], [1280, 720], [2560, 1080]];
const PHOTOGRAPHED = ["en", "de", "ja"];
const { CLASH_SHOTS: folder, CLASH_LOOK: look = "neon" } = process.env;

function faults(texts, { width, height }) {
  const shown = texts.filter(({ text, behind_dialog }) => text.trim() && !behind_dialog);
  const span = (first, second, from, size) => Math.min(first[from] + first[size], second[from] + second[size]) - Math.max(first[from], second[from]);
  const overlaps = (first, second) => span(first, second, "x", "width") > 1 && span(first, second, "y", "height") > 2;
  const isOutside = (box) => box.x < 0 || box.y < -1 || box.x + box.width > width + 1 || box.y + box.height > height + 1;
  return shown.flatMap((own, place) => [
    ...(own.cut_off || isOutside(own) || isOutside(own.ink) ? [`${own.text} is cut off`] : []),
    ...(own.size_px < 10.99 ? [`${own.text} is ${own.size_px} px`] : []),
    ...shown.slice(0, place).filter((other) => overlaps(own.ink, other.ink)).map((other) => `${own.text} is over ${other.text}`),
  ]);
}

async function faultsInEveryLanguage(player, name, viewport) {
  const found = [];
  for (const language of LANGUAGES) {
    await player.switchLanguage(language);
    found.push(...faults((await player.state()).texts, viewport).map((fault) => `${name}, ${viewport.width}, ${language}: ${fault}`));
    if (folder && PHOTOGRAPHED.includes(language)) await player.screenshot({ path: `${folder}/${viewport.width}-${name}-${look}-${language}.png` });
  }
  return found;
}

test("every screen of a fight night fits four sizes", async ({ launch, server, startDesktop }) => {
  test.slow();
  const [link, found] = [`${server.url}?room=night`, []];
  const player = await launch({ deviceScaleFactor: folder ? 1 : 0.2 });
  await (await player.prefer({ look, online_name: "Ann" })).open(link);
  await nightTour({ player, link, startDesktop }, async (name) => {
    // The widest has the same layout as the one before it.
    for (const [width, height] of SIZES.slice(0, -1)) {
      await player.page.setViewportSize({ width, height });
      await player.frames(3);
      found.push(...(await faultsInEveryLanguage(player, name, { width, height })));
    }
  });
  expect(found).toEqual([]);
});

for (const [width, height] of SIZES) {
  test(`every screen fits ${width}×${height}`, async ({ launch, serve }) => {
    test.slow();
    const server = await serve("--link", "GitHub=https://code.example/", "--link", "Our club=https://club.example/");
    const [viewport, isPhone] = [{ width, height }, width < 1000];
    // Only the layout is judged, so it need not be drawn finely unless it is photographed.
    const deviceScaleFactor = folder ? Math.min(1, 1280 / width) : 240 / Math.max(width, height);
    const player = await (await launch({ viewport, deviceScaleFactor, hasTouch: isPhone, isMobile: isPhone })).takeClock();
    await (await (await player.loadDice()).prefer({ look, adaptive_resolution: false })).open(server.url);
    const found = [];
    await tour(player, async (name) => found.push(...(await faultsInEveryLanguage(player, name, viewport))));
    expect(found).toEqual([]);
  });
}
