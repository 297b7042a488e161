// Has two headless clients play on real sockets at each round trip and loss rate, and prints the
// table in docs/netcode.md. `cargo xtask bench netcode` runs it.

import { startHeadless, startServer } from "./harness.js";

const server = await startServer();
let missed = false;
console.log("| Round trip | Loss | Delay | Speed | Mean rollback | Deepest | Desyncs |\n|---|---|---|---|---|---|---|");
for (const roundTrip of [0, 60, 150, 250]) {
  for (const loss of [0, 5, 15]) {
    const flags = `--cpu hard --rounds 2 --lag ${roundTrip / 2} --jitter ${roundTrip / 10} --loss ${loss}`;
    const link = `${server.url}?room=bench${roundTrip}x${loss}`;
    const sides = await Promise.all(["knight", "ninja"].map(async (fighter) => (await startHeadless(link, `${flags} --fighter ${fighter}`).done)[0]));
    const speed = Math.min(...sides.map((side) => side.speed));
    const means = sides.map((side) => side.rollback_mean);
    const desyncs = sides[0].desyncs + sides[1].desyncs + Number(sides[0].checksum !== sides[1].checksum);
    const deepest = Math.max(...sides.map((side) => side.rollback_max));
    const cells = [`${roundTrip} ms`, `${loss}%`, sides[0].delay_ticks, `${(speed * 100).toFixed(1)}%`, means.map((mean) => mean.toFixed(2)).join(", "), deepest, desyncs];
    console.log(`| ${cells.join(" | ")} |`);
    const mustBeSmooth = roundTrip <= 150 && loss <= 5;
    missed ||= desyncs > 0 || (mustBeSmooth && (speed < 0.99 || Math.abs(means[0] - means[1]) > 2));
  }
}
await server.stop();
if (missed) throw new Error("a target was missed");
