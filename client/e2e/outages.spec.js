// The real server stalls, dies and fills its disk, under real games.

import { execFileSync } from "node:child_process";
import { rm, writeFile } from "node:fs/promises";
import { expect, expectAgreement, metric, needRoot, test } from "./harness.js";
import { Visitor } from "./visitor.js";

/** About a minute of play, so that it outlasts each outage. */
const LONG = "--cpu hard --rounds 3 --hp 100";
const SHORT = "--cpu hard --rounds 1 --hp 1";
const totals = ({ Record }) => Record.standings.map(({ wins, losses }) => wins + losses);

async function startMatch(startDesktop, link, flags) {
  const clients = [await startDesktop(link, `${flags} --key one`), await startDesktop(link, "--cpu hard --key two")];
  const watcher = await Visitor.enter(link, "Watcher");
  await watcher.until(({ Inputs }) => Inputs?.stretch.from > 60);
  return { clients, watcher };
}

/** The outage's length is what is being tested, so this is a wait and not a condition. */
const lastFor = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

test("a stall of over 20 s costs nobody a direct match, or a seat in a lobby", async ({ launch, server, startDesktop }) => {
  const waiting = await (await launch()).open(`${server.url}?room=lobby`);
  waiting.excuseRefusedConnections();
  const { id } = (await waiting.until(({ net }) => net?.seat === 0)).net;
  const { clients, watcher } = await startMatch(startDesktop, `${server.url}?room=night`, LONG);
  server.child.kill("SIGSTOP");
  // A game gives its socket up after 13 s, and its first new one after 8 s more.
  await lastFor(23);
  server.child.kill("SIGCONT");

  await Visitor.enter(`${server.url}?room=lobby`, "Bo", { intent: "Queue" });
  expect((await waiting.sees("Bo IS CHOOSING")).net).toMatchObject({ id, seat: 0 });
  await expectAgreement(clients, "peer");
  const { Lobby } = await watcher.until(({ Lobby }) => Lobby.latest_match.ending);
  expect(Lobby.latest_match.ending).toEqual({ Decided: clients[0].lines[0].winner });
});

test("after 35 s with no server, a direct match has its true result, once", async ({ serve, startDesktop }) => {
  const server = await serve();
  const link = `${server.url}?room=night`;
  const { clients } = await startMatch(startDesktop, link, LONG);
  await server.stop();
  await lastFor(35);
  await serve("--listen", new URL(server.url).host);
  await expectAgreement(clients, "peer");
  const watcher = await Visitor.enter(link, "Watcher");
  const { Record } = await watcher.until(({ Record }) => Record.replays.length);
  expect([totals(watcher), `p${Record.replays[0].winner + 1}`]).toEqual([[1, 1], clients[0].lines[0].winner]);
});

test("on a full disk a locked room stays locked, its players are told, and their results are saved once there is space", async ({ launch, serve, startDesktop }, info) => {
  needRoot(info);
  const [data, filler] = [process.env.CLASH_DATA, `${process.env.CLASH_DATA}/filler`];
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=1m", "tmpfs", data]);
  try {
    let server = await serve();
    const link = () => `${server.url}?room=night`;
    const owner = await (await launch()).open(link());
    owner.excuseRefusedConnections();
    await owner.click("FIGHT NIGHT", "ONLY WATCH", "ROOM");
    const play = async () => {
      const clients = [await startDesktop(link(), `${SHORT} --key one`), await startDesktop(link(), "--cpu easy --key two")];
      await Promise.all(clients.map(({ done }) => done));
    };
    await play();
    await owner.click("Locked");
    await owner.until(({ net }) => net.roster.is_locked);
    await writeFile(filler, Buffer.alloc(1 << 20)).catch(({ code }) => expect(code).toBe("ENOSPC"));
    await play();
    await owner.until(({ net }) => net.roster.is_unsaved);
    await owner.reload();
    await owner.sees("The server cannot save results just now. You can still play.");
    expect([await metric(server, "storage_down"), server.log.join()]).toEqual([1, expect.stringContaining("disk is full")]);

    await rm(filler);
    const { record } = (await owner.until(({ net }) => !net.roster.is_unsaved)).net;
    await server.stop();
    await writeFile(filler, Buffer.alloc(1 << 20)).catch(({ code }) => expect(code).toBe("ENOSPC"));
    server = await serve("--listen", new URL(server.url).host);
    await (await (await launch()).open(link())).sees("The host has locked this room.");
    expect((await owner.until(({ net }) => net.roster.is_unsaved)).net.record).toEqual(record);
    expect(record.replays.length).toBe(2);
    server.child.kill("SIGTERM");
    expect((await server.exited)[0]).toBe(1);
  } finally {
    execFileSync("umount", ["--lazy", data]);
  }
});
