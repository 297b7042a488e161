// Photographs every screen at five sizes, into the folder that CLASH_SHOTS names and in the look that
// CLASH_LOOK names. Whether their text fits is tested with no browser, in `src/app/tests/fit.rs`.

import { test } from "./harness.js";
import { nightTour, tour } from "./tour.js";

/** English is last, since the tour finds its way in it. */
const LANGUAGES = ["de", "ja", "en"];
const SIZES = [[360, 640], [390, 844], [844, 390], [1280, 720], [2560, 1080]];
const { CLASH_SHOTS: folder, CLASH_LOOK: look = "neon" } = process.env;

async function photograph(player, name) {
  for (const language of LANGUAGES) {
    await player.switchLanguage(language);
    await player.screenshot({ path: `${folder}/${player.page.viewportSize().width}-${name}-${look}-${language}.png` });
  }
}

if (folder) {
  test("pictures of a fight night", async ({ launch, server, startDesktop }) => {
    test.slow();
    const link = `${server.url}?room=night`;
    const player = await (await (await launch()).prefer({ look, online_name: "Ann" })).open(link);
    await nightTour({ player, link, startDesktop }, async (name) => {
      // The widest has the same layout as the one before it.
      for (const [width, height] of SIZES.slice(0, -1)) {
        await player.page.setViewportSize({ width, height });
        await photograph(player, name);
      }
    });
  });

  for (const [width, height] of SIZES) {
    test(`pictures at ${width}×${height}`, async ({ launch, server }) => {
      test.slow();
      const screen = { viewport: { width, height }, deviceScaleFactor: Math.min(1, 1280 / width), hasTouch: width < 1000, isMobile: width < 1000 };
      const player = await (await (await launch(screen)).takeClock()).loadDice();
      await tour(await (await player.prefer({ look, adaptive_resolution: false })).open(server.url), (name) => photograph(player, name));
    });
  }
}
