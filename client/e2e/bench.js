// The shipped game in Chromium: rollback, response, the cost of a frame, a review, and memory.
// `cargo xtask bench browser` runs it, and docs/performance.md explains it.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { Player, lab, replayLink, startServer } from "./harness.js";
import { countWork, framesToAnswer, playFrames } from "./probes.js";

const [rollbackFolder, only = ""] = process.argv.slice(2);
const [server, folder] = [await startServer(), await mkdtemp(`${tmpdir()}/clash-`)];
const median = (numbers) => numbers.toSorted((first, second) => first - second)[numbers.length >> 1];

async function withPlayer(viewport, settings, use) {
  const player = await (await Player.launch({ viewport })).takeClock();
  await countWork(await player.prefer({ adaptive_resolution: false, ...settings }));
  return use(player).finally(player.close);
}

async function rollback() {
  const [host, player] = [await startServer(["--web", rollbackFolder]), await Player.launch()];
  await player.page.goto(host.url);
  const [ours, usual] = await player.page.evaluate(async () => {
    const module = await import("./game.js");
    await module.default({ module_or_path: "game_bg.wasm" });
    return [...module.worst_rollbacks()];
  });
  console.log(`Worst rollback: ${ours.toFixed(3)} ms, ${(ours * 6).toFixed(1)}% of a frame; as entities ${usual.toFixed(3)} ms; ratio ${(ours / usual).toFixed(2)}`);
  await Promise.all([player.close(), host.stop()]);
}

function response() {
  return withPlayer({ width: 480, height: 270 }, {}, async (player) => {
    await (await player.open(server.url)).click("TRAINING", "START FIGHT");
    for (const hertz of [60, 120, 144]) {
      const frames = [];
      while (frames.length < 40) frames.push(await framesToAnswer(player, hertz));
      console.log(`Response at ${hertz} Hz: ${frames.filter((count) => count === 1).length} of 40 keys in the first frame; at worst frame ${Math.max(...frames)}`);
    }
  });
}

/** The main thread's CPU time in the median frame, from Chromium's own trace. */
async function frameMs(player) {
  await player.browser.startTracing(player.page, { categories: ["devtools.timeline"] });
  await playFrames(player, 300);
  const { traceEvents } = JSON.parse(await player.browser.stopTracing());
  const callbacks = traceEvents.filter(({ name, tdur }) => name === "FireAnimationFrame" && tdur).map(({ tdur }) => tdur / 1000);
  // Half of them are the benchmark's own, which do next to nothing.
  return median(callbacks.toSorted((first, second) => second - first).slice(0, callbacks.length >> 1));
}

async function frames() {
  const [duel, roof] = [`${folder}/duel.clash`, `${folder}/roof.clash`];
  const { busiest_tick, ticks } = lab("spar", duel, "--busiest-of", "90");
  lab("waves", "--from-wave", "12", "--partner", "mage", "--cpu", "hard", "--save", roof, "--json");
  const scenes = [[`${server.url}?scene=empty`, 0], [await replayLink(server, duel), Math.min(busiest_tick - 200, ticks - 600)], [await replayLink(server, roof), 600]];
  for (const look of ["neon", "ink"]) {
    await withPlayer({ width: 640, height: 360 }, { look, rooftop_look: look }, async (player) => {
      const times = scenes.map(() => []);
      for (let round = 0; round < 3; round++) {
        for (const [place, [url, tick]] of scenes.entries()) {
          await player.page.goto("about:blank");
          // Sounds and glyphs are made in the first frames.
          await (await player.open(url)).frames(300);
          await player.advance(tick, 28);
          times[place].push(await frameMs(player));
        }
      }
      const [empty, ...fights] = times.map(median);
      const [inDuel, onRoof] = fights.map((ms) => `${ms.toFixed(2)} ms, ratio ${(ms / empty).toFixed(2)}`);
      console.log(`A frame in ${look}: empty ${empty.toFixed(2)} ms; busiest duel ${inDuel}; full roof ${onRoof}`);
    });
  }
}

/** With the real clock: from the press of REVIEW to its advice, for a match of three rounds. */
async function review() {
  const [file, player] = [`${folder}/match.clash`, await Player.launch()];
  let match;
  for (let seed = 1; match?.wins[0] + match?.wins[1] !== 3; seed++) match = (lab("spar", file, "--rounds", "2", "--seed", String(seed)), lab("replay", file, "--json"));
  await (await player.open(await replayLink(server, file))).frames(300);
  await player.browser.startTracing(player.page, { categories: ["devtools.timeline"] });
  const watched = player.page.evaluate(async () => {
    const [percents, shown] = [new Set(), () => window.clash().texts.map(({ text }) => text)];
    await new Promise((pressed) => addEventListener("pointerup", pressed, { capture: true }));
    const began = performance.now();
    for (; !shown().includes("OPENINGS"); await new Promise(requestAnimationFrame)) shown().filter((text) => text.endsWith("%")).forEach((text) => percents.add(text));
    return { ms: performance.now() - began, steps: percents.size };
  });
  await player.click("REVIEW");
  const [{ ms, steps }, { traceEvents }] = [await watched, JSON.parse(await player.browser.stopTracing())];
  const longest = Math.max(...traceEvents.filter(({ name, tdur }) => name === "FireAnimationFrame" && tdur).map(({ tdur }) => tdur / 1000));
  const played = (match.ticks * 1000) / 120;
  console.log(`A review: ${ms.toFixed(0)} ms for ${(played / 1000).toFixed(1)} s of play, 1/${Math.round(played / ms)}; ${steps} steps of progress; longest frame ${longest.toFixed(1)} ms`);
  await player.close();
}

function memory() {
  return withPlayer({ width: 160, height: 90 }, { cpu_level: "hard" }, async (player) => {
    const devtools = await player.page.context().newCDPSession(player.page);
    await (await player.open(server.url)).click("START FIGHT");
    for (let match = 1; match <= 200; match++) {
      while ((await player.state()).screen !== "result") await playFrames(player, 10, 4.2);
      await playFrames(player, 8, 4.2);
      await player.press("KeyR");
      await playFrames(player, 1);
      if (match % 40 > 0) continue;
      await devtools.send("HeapProfiler.collectGarbage");
      const bytes = [await player.page.evaluate(() => window.wasmMemory.buffer.byteLength), (await devtools.send("Runtime.getHeapUsage")).usedSize];
      console.log("After %d matches: %s MB of wasm memory, %s MB of JavaScript heap", match, ...bytes.map((count) => (count / 1e6).toFixed(1)));
    }
  });
}

for (const part of [rollback, response, frames, review, memory]) if (part.name.match(only)) await part();
await Promise.all([server.stop(), rm(folder, { recursive: true })]);
