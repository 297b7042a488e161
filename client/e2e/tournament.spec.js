// Eight real clients play a tournament, while the players, the servers and the database fail.

import { writeFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { test } from "./daemons.js";
import { expect, metric } from "./harness.js";
import { Visitor } from "./visitor.js";

const NAMES = ["Ann", "Bo", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal"];
const FLAGS = "--tournament double --entrants 8 --tables 3 --ready-seconds 10 --cpu easy --rounds 1 --hp 10";
const hasResults = (count) => ({ Record }) => Record.tournament?.results.length >= count;

/** `crash` kills the room's server, and returns once there is one to go back to. */
async function playDoubleElimination({ link, startDesktop, env, trust, crash }) {
  const start = (name) => startDesktop(link, `${FLAGS} --name ${name} --key ${name}`, { env });
  const watch = () => Visitor.enter(link, "Watcher", { trust });
  const clients = { Ann: await start("Ann") };
  let watcher = await watch();
  for (const name of NAMES.slice(1)) clients[name] = await start(name);

  const killInMatch = async (name) => {
    await watcher.until(() => watcher.isFighting(name));
    clients[name].child.kill("SIGKILL");
  };
  await killInMatch("Bo");
  const reloaded = await start("Bo");
  await killInMatch("Cy");
  await watcher.until(hasResults(6));
  await watcher.until(({ Roster }) => Roster.tables.some(({ is_live }) => is_live));
  const before = watcher.Record.tournament.results;
  await crash();
  watcher = await watch();

  const untouched = NAMES.filter((name) => !["Bo", "Cy"].includes(name));
  await Promise.all([reloaded, ...untouched.map((name) => clients[name])].map(({ done }) => done));
  const { standings, tournament } = (await (await watch()).until(hasResults(14))).Record;
  expect(tournament.results).toEqual(expect.arrayContaining(before));

  // What the clients printed as they played is the account that the room's record is checked against.
  const winnerOf = ({ winner, forfeit }) => (forfeit === undefined ? { p1: 0, p2: 1 }[winner] : 1 - forfeit);
  const decided = ({ lines }) => lines.filter((line) => winnerOf(line) !== undefined);
  for (const name of untouched) {
    const [played, won] = [decided(clients[name]), (line) => winnerOf(line) === line.seat];
    const totals = { wins: played.filter(won).length, losses: played.filter((line) => !won(line)).length };
    expect(standings.find((row) => row.name === name), name).toMatchObject(totals);
  }
  const matches = new Set([reloaded, ...Object.values(clients)].flatMap(decided).map(({ number }) => number));
  expect(standings.reduce((sum, { wins }) => sum + wins, 0)).toBe(matches.size);
  expect(tournament.results.filter(({ reason }) => reason === "Played").length).toBe(matches.size);

  const losses = tournament.entrants.map((_, seed) => tournament.results.filter(({ seeds, winner }) => seeds[1 - winner] === seed).length);
  const champion = tournament.entrants.filter((_, seed) => losses[seed] !== 2);
  expect(champion.length).toBe(1);
  expect(reloaded.remarks.at(-1)).toBe(`BOT ${champion[0].name} won the tournament`);
  return watcher;
}

test("a double elimination outlasts a leaver, a reload and SIGKILL, with every result counted once", { tag: "@system" }, async ({ serve, startDesktop }) => {
  const server = await serve();
  const crash = async () => (await server.stop(), serve("--listen", new URL(server.url).host));
  await playDoubleElimination({ link: `${server.url}?room=night`, startDesktop, crash });
});

test("so does one on PostgreSQL, as its room moves between two servers behind nginx and back", { tag: "@serial" }, async ({ nginx, postgres, serve, startDesktop }) => {
  const start = (port) => serve("--listen", `127.0.0.1:${port}`, "--trusted-proxy", "127.0.0.1", "--database", postgres.url);
  const [link, servers] = ["https://localhost/?room=night", await Promise.all([3537, 3538].map(start))];
  let first;
  const crash = async () => {
    first = (await metric(servers[0], "rooms")) ? 0 : 1;
    await servers[first].stop();
  };
  const watcher = await playDoubleElimination({ link, startDesktop, ...nginx, crash });

  const stayer = await Visitor.enter(link, "Stayer", nginx);
  const returned = await start(3537 + first);
  let newcomer;
  await expect(async () => {
    newcomer = await Visitor.enter(link, "Newcomer", nginx);
    expect(await metric(returned, "rooms")).toBe(1);
  }).toPass();
  expect(newcomer.Record.tournament).toEqual(stayer.Record.tournament);
  await stayer.until(({ socket }) => socket.readyState === socket.CLOSED);
  watcher.socket.close();
});

test("while PostgreSQL is down an open room plays on and a closed one waits, and all is saved when it is back", { tag: "@serial" }, async ({ postgres, serve, startDesktop }) => {
  let server = await serve("--database", postgres.url);
  const link = (room = "night") => `${server.url}?room=${room}`;
  const play = async () => {
    const clients = [await startDesktop(link(), "--cpu hard --rounds 1 --hp 1 --key one"), await startDesktop(link(), "--cpu easy --key two")];
    const [[{ winner }]] = await Promise.all(clients.map(({ done }) => done));
    return winner === "draw" ? 0 : 1;
  };
  const watcher = await Visitor.enter(link(), "Watcher");
  let decided = await play();
  postgres.stop();
  decided += await play();
  await watcher.until(({ Roster }) => Roster.is_unsaved);
  expect(server.log.join()).toContain("rooms cannot be saved");
  const late = await startDesktop(link("other"));
  expect(late.remarks).toEqual(["The server cannot reach its records. The room opens as soon as it can."]);
  postgres.start();
  await expect.poll(() => late.remarks.at(-1)).toContain("In the room");
  await watcher.until(({ Roster }) => !Roster.is_unsaved);

  await server.stop();
  server = await serve("--database", postgres.url);
  const { Record } = await Visitor.enter(link(), "Watcher");
  expect(Record.standings.reduce((sum, { wins }) => sum + wins, 0)).toBe(decided);
});

test("a stock PgBouncer keeps rooms, and another machine must be verified unless its address says otherwise", { tag: "@serial" }, async ({ daemon, postgres, serve }, info) => {
  const settings = "listen_addr = *\nunix_socket_dir =\nauth_type = any\nuser = postgres";
  const target = new URL(postgres.url);
  await writeFile(info.outputPath("pgbouncer.ini"), `[databases]\npostgres = host=${target.hostname} user=postgres\n[pgbouncer]\n${settings}\n`);
  await daemon(["pgbouncer", "pgbouncer.ini"], { port: 6432 });
  const { address } = Object.values(networkInterfaces()).flat().find(({ family, internal }) => family === "IPv4" && !internal);
  const url = `postgres://postgres@${address}:6432/postgres`;

  const refusing = await serve("--database", url);
  await expect.poll(() => refusing.log.join()).toContain("TLS");
  const server = await serve("--database", `${url}?sslmode=disable`);
  const owner = await Visitor.enter(`${server.url}?room=night`, "Ann");
  owner.say({ Host: { Lock: true } });
  owner.say("Leave");
  await expect.poll(() => metric(server, "rooms")).toBe(0);
  expect((await Visitor.enter(`${server.url}?room=night`, "Ann")).Roster.is_locked).toBe(true);
});
