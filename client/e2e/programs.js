// The real server, lab and desktop client, as the tests run them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";

const METRICS_TOKEN = "for-the-tests-alone";
const DATA = mkdtempSync(`${tmpdir()}/clash-data-`);
process.on("exit", () => rmSync(DATA, { recursive: true, force: true }));

/** Gives the servers that are started from now on a new folder to keep their rooms in. */
export function forgetRooms() {
  process.env.CLASH_DATA = mkdtempSync(`${DATA}/`);
}
forgetRooms();

export async function startServer(flags = []) {
  const env = { ...process.env, CLASH_LISTEN: "127.0.0.1:0", CLASH_LOG_LEVEL: "warn", CLASH_METRICS_TOKEN: METRICS_TOKEN };
  const child = spawn(process.env.CLASH_SERVER, flags, { env });
  const [exited, log] = [once(child, "exit"), []];
  createInterface(child.stderr).on("line", (line) => (log.push(line), console.error(line)));
  for await (const line of createInterface(child.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (url) return { url, log, child, exited, stop: () => (child.kill("SIGKILL"), exited) };
  }
  throw new Error("the server did not start");
}

export async function metric(server, name) {
  const text = await (await fetch(`${server.url}metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } })).text();
  return Number(text.match(new RegExp(`^clash_${name} (\\d+)`, "m"))[1]);
}

/** Runs `clash-lab`, and gives the JSON that it prints. */
export function lab(...args) {
  return JSON.parse(execFileSync(process.env.CLASH_LAB, args, { encoding: "utf8" }));
}

export async function replayLink(server, file) {
  return `${server.url}#replay=${(await readFile(file)).toString("base64url")}`;
}

/** The busiest of 90 duels. Playing them all takes a while, so it is kept in `folder` for whoever asks next. */
export function busiestDuel(folder) {
  const kept = `${folder}/busiest.json`;
  if (!existsSync(kept)) {
    // Another worker may be doing the same, so the files are its own until the last step.
    const own = mkdtempSync(`${folder}/busiest-`);
    const found = lab("spar", `${own}/duel.clash`, "--busiest-of", "90", "--rules", "2");
    writeFileSync(`${own}/found.json`, JSON.stringify({ file: `${own}/duel.clash`, ...found }));
    renameSync(`${own}/found.json`, kept);
  }
  return JSON.parse(readFileSync(kept, "utf8"));
}

/** Links to that duel and to a full roof, each with a tick just before its busiest moment. */
export async function busyFights(server, folder) {
  const [{ file, busiest_tick, ticks }, roof] = [busiestDuel(folder), `${process.env.CLASH_DATA}/roof.clash`];
  lab("waves", "--from-wave", "12", "--partner", "mage", "--cpu", "hard", "--save", roof, "--json", "--rules", "2");
  return {
    "busy duel": { link: await replayLink(server, file), tick: Math.min(busiest_tick - 200, ticks - 600) },
    "full roof": { link: await replayLink(server, roof), tick: 600 },
  };
}

/** The same two in Classic. They are stored, so that they are the same in every run. */
export async function classicFights(server) {
  const link = (name) => replayLink(server, new URL(`fights/classic-${name}.clash`, import.meta.url));
  return { "busy duel": { link: await link("duel"), tick: 1455 }, "full roof": { link: await link("roof"), tick: 600 } };
}

/** The desktop client with no window. `done` gives its JSON lines, or fails with its last words. */
export function startHeadless(link, flags = "", { program = process.env.CLASH_DESKTOP, env = {}, cpu } = {}) {
  const child = spawn(program, ["--headless", link, ...flags.split(" ").filter(Boolean), ...(cpu ? ["--cpu", cpu] : [])], { env: { ...process.env, ...env } });
  const [lines, remarks] = [[], []];
  createInterface(child.stdout).on("line", (line) => lines.push(JSON.parse(line)));
  const entered = once(createInterface(child.stderr).on("line", (line) => remarks.push(line)), "line");
  const done = once(child, "close").then(([code]) => (code === 0 ? lines : Promise.reject(new Error(remarks.join("\n")))));
  done.catch(() => {});
  return { child, entered, done, lines, remarks };
}
