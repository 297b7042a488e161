// What a hit looks and sounds like, in both looks.

import { expect, test } from "./harness.js";

const STILL = { shake: 0, zoom: 0, flash: 0, misalignment: 0, particles: 0 };

/** Plays one and the same match, tick for tick, up to the first frame of its K.O. */
async function playToKnockout(player, url, settings) {
  await player.takeClock();
  await player.prefer({ two_people: true, ...settings });
  await player.page.addInitScript(() => (crypto.getRandomValues = (array) => array.fill(array instanceof BigUint64Array ? 7n : 7)));
  await (await player.open(url)).click("START FIGHT");
  const checksums = [];
  for (let tier; tier !== 4; ) {
    await player.closeIn();
    ({ tier } = await player.land(["KeyL"], 27));
    checksums.push((await player.state()).fight.checksum);
  }
  return checksums;
}

/** The share of the colour channels in which two pictures satisfy `related`. */
function share(first, second, related) {
  const colours = Array.from(first.keys()).filter((index) => index % 4 !== 3);
  return colours.filter((index) => related(first[index], second[index])).length / colours.length;
}

test("both looks draw, a K.O. is negative for seven ticks, and no look or dial changes a checksum", async ({ launch, server }) => {
  const matches = [];
  for (const [look, isDark] of [["neon", true], ["ink", false]]) {
    const player = await launch({ viewport: { width: 320, height: 180 } });
    matches.push(await playToKnockout(player, server.url, { look, ...STILL }));
    const first = await player.pixels();
    await player.advance(6);
    const last = await player.pixels();
    await player.advance(1);
    const after = await player.pixels();
    expect(share(last, after, (negative, positive) => Math.abs(255 - negative - positive) <= 3), look).toBeGreaterThan(0.9);
    expect(share(first, after, (negative, positive) => negative < 128 !== positive < 128), look).toBeGreaterThan(0.8);
    expect(share(after, after, (value) => value < 128 === isDark), look).toBeGreaterThan(0.6);
  }
  for (const settings of [{ camera: "follow" }, { effects: false }]) {
    matches.push(await playToKnockout(await launch({ viewport: { width: 320, height: 180 } }), server.url, settings));
  }
  expect(matches[0].length).toBeGreaterThan(4);
  for (const checksums of matches) expect(checksums).toEqual(matches[0]);
});

test("the system's wish for less motion takes the negative away, and the FINISH replay can be skipped", async ({ launch, server }) => {
  const player = await launch({ viewport: { width: 320, height: 180 }, reducedMotion: "reduce" });
  await playToKnockout(player, server.url, {});
  const pixels = await player.pixels();
  expect(share(pixels, pixels, (value) => value < 128)).toBeGreaterThan(0.8);
  await player.sees("K.O.", "KNIGHT WINS");
  await player.advance(160, 20);
  await player.sees("FINISH", "METEOR SLASH");
  await player.click("SKIP");
  await player.until(({ texts }) => !texts.some(({ text }) => text === "FINISH"));
  await player.sees("KNIGHT WINS", "Press R or tap RESET to rematch.");
});

test("a hit is heard, and the effects' volume silences it", async ({ launch, server }) => {
  const player = await (await launch()).prefer({ music_volume: 0 });
  await player.page.addInitScript(() => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) {
        // It keeps two thirds of a second, so a slow frame loses nothing.
        const [tap, samples] = [new AnalyserNode(this.context, { fftSize: 32768 }), new Float32Array(32768)];
        setInterval(() => {
          tap.getFloatTimeDomainData(samples);
          window.latest = samples.reduce((peak, sample) => Math.max(peak, sample));
          window.peak = Math.max(window.peak ?? 0, window.latest);
        }, 50);
        connect.call(this, tap);
      }
      return connect.call(this, target);
    };
  });
  const hit = async () => {
    await player.page.evaluate(() => (window.peak = 0));
    await player.brawl(0, ({ fight }) => fight.fighters[1].hp < 80);
    await player.until(({ fight }) => fight.fighters[1].hp === 100);
    return player.page.evaluate(() => window.peak);
  };
  await (await player.open(server.url)).click("TRAINING", "START FIGHT");
  // The sounds are rendered a little in each frame, so the first hits can come before theirs.
  let peak;
  await expect.poll(async () => (peak = await hit())).toBeGreaterThan(0.25);
  expect(peak).toBeLessThan(0.98);

  await player.click("MENU", "SETTINGS", "SOUND", "Sound effects");
  await player.press(...Array(10).fill("ArrowLeft"), "Escape", "Escape");
  await player.until(({ texts }) => texts.some(({ text }) => text === "TOOLS") && window.latest < 0.001);
  expect(await hit()).toBeLessThan(0.001);
});

test("with no Web Audio the game plays in silence", async ({ launch, server }) => {
  const player = await launch();
  await player.page.addInitScript(() => ["AudioContext", "AudioBuffer"].forEach((name) => delete window[name]));
  await (await player.open(server.url)).click("TRAINING", "START FIGHT");
  await player.brawl(0, ({ fight }) => fight.fighters[1].hp < 100);
  expect(player.errors).toEqual([]);
});

test("the roof is printed on paper", async ({ launch, server }) => {
  const player = await (await (await launch({ viewport: { width: 320, height: 180 } })).takeClock()).loadDice();
  await (await player.open(server.url)).click("ROOFTOP", "START FIGHT");
  await player.sees("WAVE 1");
  const [red, green, blue] = await player.pixels({ width: 1 });
  expect(Math.min(red, green, blue)).toBeGreaterThan(110);
});
