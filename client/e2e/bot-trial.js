// Measures the bot that is its argument against each level, and has it play a match in a room.

import assert from "node:assert/strict";
import { lab, startHeadless, startServer } from "./programs.js";

const cpu = process.argv[2];
for (const level of ["easy", "normal", "hard"]) {
  const { win_percent, win_percent_error } = lab("versus", cpu, level, "--matches", "216", "--json");
  console.log(`against ${level}: wins ${win_percent.toFixed(0)}% ± ${win_percent_error.toFixed(0)}`);
}

const server = await startServer();
try {
  const clients = [cpu, "normal"].map((cpu) => startHeadless(`${server.url}?room=TRIAL`, "", { cpu }));
  const [[own], [other]] = await Promise.all(clients.map(({ done }) => done));
  assert.equal(own.checksum, other.checksum);
  console.log(`In a room, as p${own.seat + 1} against normal, the winner is ${own.winner}.`, ...clients[0].remarks.slice(1));
} finally {
  await server.stop();
}
