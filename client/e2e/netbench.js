// Has two headless clients play on real sockets, and prints the two tables in docs/netcode.md.
// `cargo xtask bench netcode` runs it.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { startHeadless, startServer } from "./harness.js";
import { Internet, PUBLIC_IP } from "./internet.js";

const FIGHTERS = ["knight", "ninja"];
/** A match's ping is only that of its last half second, so each path is judged by several. */
const MATCHES_PER_PATH = 5;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const percent = (ratio) => `${(ratio * 100).toFixed(1)}%`;
const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const desyncsOf = ([first, second]) => first.desyncs + second.desyncs + Number(first.checksum !== second.checksum);

function printHeading(...cells) {
  console.log();
  printRow(...cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}

/** The clients delay and drop their own packets. Returns whether every target was met. */
async function benchSimulatedLag() {
  const server = await startServer();
  let isMet = true;
  printHeading("Round trip", "Loss", "Delay", "Speed", "Mean rollback", "Deepest", "Desyncs");
  for (const roundTrip of [0, 60, 150, 250]) {
    for (const loss of [0, 5, 15]) {
      const flags = `--cpu hard --rounds 2 --lag ${roundTrip / 2} --jitter ${roundTrip / 10} --loss ${loss}`;
      const link = `${server.url}?room=bench${roundTrip}x${loss}`;
      const sides = await Promise.all(FIGHTERS.map(async (fighter) => (await startHeadless(link, `${flags} --fighter ${fighter}`).done)[0]));
      const speed = Math.min(...sides.map((side) => side.speed));
      const means = sides.map((side) => side.rollback_mean);
      const deepest = Math.max(...sides.map((side) => side.rollback_max));
      printRow(`${roundTrip} ms`, `${loss}%`, sides[0].delay_ticks, percent(speed), means.map((mean) => mean.toFixed(2)).join(", "), deepest, desyncsOf(sides));
      const mustBeSmooth = roundTrip <= 150 && loss <= 5;
      isMet &&= desyncsOf(sides) === 0 && (!mustBeSmooth || (speed >= 0.99 && Math.abs(means[0] - means[1]) <= 2));
    }
  }
  await server.stop();
  return isMet;
}

/** Plays between two homes, 60 ms apart and back, each of which loses a tenth of what it sends. */
async function playBetweenHomes(randomPorts, serverFlags) {
  const internet = await Internet.create(await mkdtemp(`${tmpdir()}/clash-`));
  try {
    await internet.public.serve(serverFlags).says(/served at/);
    const options = { randomPorts, line: { delayMs: 15, upwardLossPercent: 10 } };
    const homes = [await internet.home(options), await internet.home(options)];
    const flags = (side) => `--cpu hard --rounds 1 --matches ${MATCHES_PER_PATH + 1} --fighter ${FIGHTERS[side]}`;
    const clients = homes.map(({ computer }, side) => startHeadless(`http://${PUBLIC_IP}:3536/?room=bench`, flags(side), computer.desktop));
    // The first match may begin while the path is still being found.
    const [first, second] = (await Promise.all(clients.map(({ done }) => done))).map((lines) => lines.slice(1));
    const lines = [...first, ...second];
    return {
      via: [...new Set(lines.map(({ via }) => via))].join(", "),
      pingMs: median(lines.map(({ ping_ms }) => ping_ms)),
      speed: Math.min(...lines.map(({ speed }) => speed)),
      deepest: Math.max(...lines.map(({ rollback_max }) => rollback_max)),
      desyncs: first.reduce((sum, line, match) => sum + desyncsOf([line, second[match]]), 0),
    };
  } finally {
    await internet.close();
    await rm(internet.folder, { recursive: true });
  }
}

/** Real routers, and a line that really delays and loses packets. Returns whether every target was met. */
async function benchPaths() {
  printHeading("Routers", "Via", "Ping", "Of the direct path's", "Speed", "Deepest rollback", "Desyncs");
  const results = [];
  for (const [routers, randomPorts, flags] of [["ordinary", false, ""], ["port-randomising", true, ""], ["the same, with `--no-turn`", true, "--no-turn"]]) {
    const { via, pingMs, speed, deepest, desyncs } = results[results.push(await playBetweenHomes(randomPorts, flags)) - 1];
    printRow(routers, via, `${pingMs} ms`, (pingMs / results[0].pingMs).toFixed(2), percent(speed), deepest, desyncs);
  }
  const [peer, turn] = results;
  return peer.via === "peer" && turn.via === "turn" && turn.pingMs <= 1.25 * peer.pingMs && turn.speed >= 0.99 && results.every(({ desyncs }) => desyncs === 0);
}

if (!process.env.CLASH_OWN_NETWORK) console.log("The table of paths needs network namespaces, and so root on Linux.");
const areMet = [process.env.CLASH_OWN_NETWORK ? await benchPaths() : true, await benchSimulatedLag()];
if (areMet.includes(false)) throw new Error("a target was missed");
