// The shipped game in Chromium: loading, waits, rollback, a network's decision, response, the cost of a frame, a review, and memory.
// `cargo xtask bench browser` runs it, and docs/performance.md explains it.

import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { Player, busyFights, classicFights, lab, replayLink, startServer } from "./harness.js";
import { measureLinkToFight } from "./loadbench.js";
import { measureWaits } from "./waitbench.js";
import { countFragments, countWork, framesToAnswer, measureOverdrawOf, playFrames } from "./probes.js";

const [rollbackFolder, only = ""] = process.argv.slice(2);
const [server, folder] = [await startServer(), await mkdtemp(`${tmpdir()}/clash-`)];
const percentile = (numbers, percent) => numbers.toSorted((first, second) => first - second)[Math.floor((numbers.length * percent) / 100)];
const median = (numbers) => percentile(numbers, 50);

async function withPlayer(viewport, settings, use, paints = false) {
  const player = await (await Player.launch({ viewport, paints })).takeClock();
  await countWork(await player.prefer({ adaptive_resolution: false, ...settings }));
  return use(player).finally(player.close);
}

const loading = () => measureLinkToFight();
const waits = () => measureWaits(folder);

async function overdraw() {
  const scenes = { menu: { link: server.url, tick: 0 }, ...(await classicFights(server)) };
  for (const look of ["neon", "ink"]) {
    await withPlayer({ width: 844, height: 390 }, { look, rooftop_look: look }, async (player) => {
      await countFragments(player);
      for (const { name, mean, most } of await measureOverdrawOf(player, scenes)) {
        console.log(`Overdraw, ${look}, ${name}: ${mean.toFixed(2)}, and at most ${most.toFixed(2)}`);
      }
    });
  }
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

async function decision() {
  const [host, player] = [await startServer(["--web", process.env.CLASH_CORPUS]), await Player.launch()];
  await player.page.goto(host.url);
  const network = [...(await readFile(new URL("../../networks/rules-3.network", import.meta.url)))];
  const ms = await player.page.evaluate(async (network) => {
    const [module, bytes, count] = [await import("./game.js"), new Uint8Array(network), 5000];
    await module.default({ module_or_path: "game_bg.wasm" });
    const timing = () => {
      const began = performance.now();
      module.decide(bytes, count);
      return (performance.now() - began) / count;
    };
    return Math.min(...Array.from({ length: 5 }, timing));
  }, network);
  console.log(`A network's decision: ${(ms * 1000).toFixed(1)} µs, ${(ms * 6).toFixed(2)}% of a frame`);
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
  }, true);
}

/** The main thread's CPU time in each frame that `play` plays, from Chromium's own trace. */
async function frameTimesMs(player, play) {
  await player.browser.startTracing(player.page, { categories: ["devtools.timeline"] });
  await play();
  const { traceEvents } = JSON.parse(await player.browser.stopTracing());
  const callbacks = traceEvents.filter(({ name, tdur }) => name === "FireAnimationFrame" && tdur).map(({ tdur }) => tdur / 1000);
  // Half of them are the benchmark's own, which do next to nothing.
  return callbacks.toSorted((first, second) => second - first).slice(0, callbacks.length >> 1);
}

/** From the press of START FIGHT, for 40 s in which the player walks in and attacks twice a second. */
function steadiness() {
  return withPlayer({ width: 640, height: 360 }, { cpu_level: "hard", rounds_to_win: 3 }, async (player) => {
    await (await (await player.loadDice()).open(server.url)).frames(300);
    await player.click("START FIGHT");
    await player.keys.down("KeyD");
    const times = await frameTimesMs(player, async () => {
      const played = playFrames(player, 2400);
      for (let turn = 1; turn < 80; turn++) {
        await player.page.evaluate((ms) => new Promise((due) => setInterval(() => window.clockMs >= ms && due(), 250)), 500 * turn);
        await player.press(["KeyJ", "KeyK", "KeyL", "KeyI"][turn % 4]);
      }
      await played;
    });
    const [usual, slow] = [median(times), percentile(times, 99)];
    console.log(`A Hard fight: median frame ${usual.toFixed(2)} ms; 99th percentile ${slow.toFixed(2)} ms; ratio ${(slow / usual).toFixed(2)}`);
  });
}

async function frames() {
  const scenes = [{ link: `${server.url}?scene=empty`, tick: 0 }, ...Object.values(await busyFights(server, folder))];
  for (const look of ["neon", "ink"]) {
    await withPlayer({ width: 640, height: 360 }, { look, rooftop_look: look }, async (player) => {
      const times = scenes.map(() => []);
      for (let round = 0; round < 3; round++) {
        for (const [place, { link, tick }] of scenes.entries()) {
          await player.page.goto("about:blank");
          // Sounds and glyphs are made in the first frames.
          await (await player.open(link)).frames(300);
          await player.advance(tick, 28);
          times[place].push(median(await frameTimesMs(player, () => playFrames(player, 300))));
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

for (const part of [loading, waits, overdraw, rollback, decision, response, steadiness, frames, review, memory]) if (part.name.match(only)) await part();
await Promise.all([server.stop(), rm(folder, { recursive: true })]);
