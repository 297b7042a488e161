// Eight real clients play a tournament, while the players, the servers and the database fail.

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
  expect(reloaded.remarks.at(-1)).toBe(`${champion[0].name} won the tournament`);
  return watcher;
}

test("a double elimination outlasts a leaver, a reload and SIGKILL, with every result counted once", async ({ serve, startDesktop }) => {
  const server = await serve();
  const crash = async () => (await server.stop(), serve("--listen", new URL(server.url).host));
  await playDoubleElimination({ link: `${server.url}?room=night`, startDesktop, crash });
});

test("so does one on PostgreSQL, as its room moves between two servers behind nginx and back", async ({ nginx, postgres, serve, startDesktop }) => {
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

test("while PostgreSQL is down matches go on, the log says so, and they are saved when it is back", async ({ postgres, serve, startDesktop }) => {
  let server = await serve("--database", postgres.url);
  const link = () => `${server.url}?room=night`;
  const play = async () => {
    const clients = [await startDesktop(link(), "--cpu hard --rounds 1 --hp 1 --key one"), await startDesktop(link(), "--cpu easy --key two")];
    const [[{ winner }]] = await Promise.all(clients.map(({ done }) => done));
    return winner === "draw" ? 0 : 1;
  };
  let decided = await play();
  await expect.poll(() => metric(server, "rooms")).toBe(0);
  postgres.stop();
  decided += await play();
  expect(server.log.join()).toContain("rooms cannot be saved");
  postgres.start();
  await expect.poll(() => metric(server, "rooms")).toBe(0);

  await server.stop();
  server = await serve("--database", postgres.url);
  const { Record } = await Visitor.enter(link(), "Watcher");
  expect(Record.standings.reduce((sum, { wins }) => sum + wins, 0)).toBe(decided);
});
