// A browser against the desktop client, on networks and in tabs that misbehave.

import { readFile } from "node:fs/promises";
import { expect, metric, startServer, test } from "./harness.js";

const UDP = "meta l4proto udp";
const SHORT = "--cpu hard --rounds 1 --hp 40";

const linkOn = (server) => `${server.url}?room=test`;
const isCountingDown = ({ texts }) => texts.some(({ text }) => text.startsWith("INTERRUPTED"));

/** Presses READY against an opponent who is, and waits for the first confirmed tick. */
async function start(player) {
  await player.until(({ texts }) => texts.some(({ text }) => text.endsWith("IS SET")));
  await player.click("READY");
  return player.until(({ screen, net }) => screen === "fight" && net.confirmed_tick > 0);
}

/** The desktop compares its last checksum with the browser's, and fails if they differ. */
async function expectSameResult(player, desktop) {
  const { fight, net } = await player.until(({ screen }) => screen === "result");
  const line = (await desktop.done).at(-1);
  expect([line.winner, line.ticks, line.desyncs, net.desyncs]).toEqual([fight.result, net.confirmed_tick + 1, 0, 0]);
  return line;
}

test("a browser and a desktop agree, and so do spectators who come late", async ({ launch, startDesktop, server }) => {
  const [player, watcher] = await Promise.all([launch(), launch()]);
  const desktop = await startDesktop(linkOn(server), "--cpu easy --rounds 3 --hp 30");
  await start(await player.open(linkOn(server)));
  await player.brawl(1, ({ net }) => net.confirmed_tick > 400);
  const desktopWatcher = await startDesktop(linkOn(server));
  await (await watcher.open(linkOn(server))).sees("Spectating", "BOT Easy CPU", "PLAYER 2");
  await player.sees("2 WATCHING");

  const line = await expectSameResult(player, desktop);
  expect(line.path).toBe("direct");
  expect((await desktopWatcher.done)[0]).toMatchObject({ winner: line.winner, checksum: line.checksum, seat: null });
  const [played, watched] = [await player.state(), await watcher.until(({ screen }) => screen === "result")];
  expect([watched.fight.result, watched.net.checksums]).toEqual([line.winner, played.net.checksums]);
});

test("with UDP blocked, and so STUN silent, the match is played through the relay", { tag: "@serial" }, async ({ firewall, launch, startDesktop, server }) => {
  firewall.drop(UDP);
  const desktop = await startDesktop(linkOn(server), SHORT);
  const player = await (await launch()).open(linkOn(server));
  await start(player);
  await player.sees("RELAY");
  expect((await expectSameResult(player, desktop)).path).toBe("relay");
});

test("with only STUN silent, two browsers still go direct", { tag: "@serial" }, async ({ firewall, launch, server }) => {
  firewall.drop(`udp dport ${new URL(server.url).port}`);
  const players = [await (await launch()).open(linkOn(server)), await (await launch()).open(linkOn(server))];
  for (const player of players) await player.readyAgainstOpponent();
  for (const player of players) await player.until(({ net }) => net.via === "peer");
});

test("the direct path is cut in mid-match, and comes back", { tag: "@serial" }, async ({ firewall, launch, startDesktop, server }) => {
  const desktop = await startDesktop(linkOn(server), "--cpu easy --rounds 2");
  const player = await (await launch()).open(linkOn(server));
  await start(player);
  await player.sees("DIRECT");
  firewall.drop(UDP);
  const { net } = await player.sees("RELAY");
  await player.until(({ net }, cut) => net.confirmed_tick > cut + 120, net.confirmed_tick);
  firewall.lift();
  await player.sees("DIRECT");
  await expectSameResult(player, desktop);
});

test("a direct match outlives the server", async ({ launch, startDesktop, server }) => {
  const desktop = await startDesktop(linkOn(server), "--cpu hard --rounds 1");
  const player = await (await launch()).open(linkOn(server));
  player.excuseRefusedConnections();
  await start(player);
  await player.until(({ net }) => net.via === "peer");
  await server.stop();
  await player.sees("NO SERVER");
  expect((await expectSameResult(player, desktop)).path).toBe("direct");
});

test("a relayed match resumes when the server is back in time", { tag: "@serial" }, async ({ firewall, launch, startDesktop, server }) => {
  firewall.drop(UDP);
  const desktop = await startDesktop(linkOn(server), "--cpu hard --rounds 1");
  const player = await (await launch()).open(linkOn(server));
  player.excuseRefusedConnections();
  await start(player);
  await server.stop();
  await player.until(isCountingDown);
  const restarted = await startServer(["--listen", new URL(server.url).host]);
  await expectSameResult(player, desktop);
  await restarted.stop();
});

test("the host's tab is hidden while the guest joins, and again in mid-match", async ({ launch, server }) => {
  const [host, guest] = [await launch({ withTabs: true }), await launch()];
  // A hidden tab has no frames, so it must have entered the room and said READY before it hides.
  await (await host.open(linkOn(server))).until(({ net }) => net?.seat === 0);
  await host.click("READY");
  await host.sees("WAITING… PRESS TO CANCEL");
  await host.whileHidden(async () => {
    await (await guest.open(linkOn(server))).readyAgainstOpponent();
    await guest.sees("The match starts when your opponent is back at the game.");
    await expect.poll(() => host.page.title()).toBe("Your opponent is here · Clash Circuit");
  });
  await guest.until(({ net }) => net.confirmed_tick > 0 && net.via === "turn");

  await host.whileHidden(() => guest.until(isCountingDown));
  const { net } = await guest.until(({ texts }) => !texts.some(({ text }) => text.startsWith("INTERRUPTED")));
  await guest.until(({ net }, resumed) => net.confirmed_tick > resumed + 120, net.confirmed_tick);

  await host.whileHidden(() => guest.sees("DISCONNECTED", "You win by forfeit."));
  await host.sees("You forfeit this match.");
  await host.click("BACK TO LOBBY");
  expect((await host.sees("READY")).net).toMatchObject({ seat: 0, score: [0, 1] });

  // The host's first READY was for an empty seat. This one is against the guest.
  await guest.click("BACK TO LOBBY", "READY");
  await start(host);
  await host.until(({ net }) => net.via === "peer");
});

test("a reload keeps the seat, and forfeits only the match that it interrupts", async ({ launch, server }) => {
  const [host, guest] = [await (await launch()).open(linkOn(server)), await (await launch()).open(linkOn(server))];
  await guest.readyAgainstOpponent();
  await start(host);
  const asked = host.page.waitForEvent("dialog").then(async (dialog) => (await dialog.accept(), dialog.type()));
  await host.page.reload();
  expect(await asked).toBe("beforeunload");
  await guest.sees("OPPONENT LEFT", "You win by forfeit.");
  await host.sees("You forfeited the last match by leaving it. Press READY for another.");
  await guest.click("BACK TO LOBBY", "READY");
  await start(host);
  expect((await host.until(({ net }) => net.via === "peer")).net).toMatchObject({ seat: 0, score: [0, 1] });
});

test("a lobby's socket that goes silent is replaced, and the friend is seen", async ({ launch, startDesktop, server }) => {
  const [host, sockets] = [await launch(), []];
  await host.page.routeWebSocket(/\/ws\//, (page) => {
    const socket = sockets[sockets.push({ isSilent: false }) - 1];
    page.connectToServer().onMessage((message) => {
      if (!socket.isSilent) page.send(message);
      socket.hasBeaten ||= message === '"Heartbeat"';
    });
  });
  await (await host.open(linkOn(server))).sees("Send this link to a friend.");
  await expect.poll(() => sockets[0].hasBeaten).toBe(true);
  sockets[0].isSilent = true;
  await startDesktop(linkOn(server));
  await host.sees("BOT Normal CPU IS SET");
  expect(sockets.length).toBe(2);
});

/**
 * Passes each message from the server to this player through `meddle`, which returns what to deliver.
 * It runs in the page, since Playwright cannot carry a match's packets quickly enough on a busy machine.
 */
function meddleWith(player, meddle) {
  const install = (meddle) => {
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    const through = (listen) => (event) => meddle(event.data).forEach((data) => listen(new MessageEvent("message", { data })));
    Object.defineProperty(WebSocket.prototype, "onmessage", { set(listen) { set.call(this, listen && through(listen)); } });
  };
  return player.page.addInitScript(`(${install})(${meddle})`);
}

test("a game that is out of step with the referee loses, and offers a report", async ({ launch, startDesktop, server }) => {
  const desktop = await startDesktop(linkOn(server), SHORT);
  const player = await launch();
  await meddleWith(player, (message) => [typeof message === "string" ? message.replaceAll('"hp":40', '"hp":41') : message]);
  await (await player.open(linkOn(server))).until(({ texts }) => texts.some(({ text }) => text.endsWith("IS SET")));
  await player.click("READY");
  expect((await player.sees("OUT OF STEP")).net).toMatchObject({ desyncs: 1 });
  await expect(desktop.done).rejects.toThrow("no longer agree");

  const report = JSON.parse(await readFile(await player.download(() => player.click("SAVE A REPORT")), "utf8"));
  expect(report).toMatchObject({ side: 1, terms: { options: { hp: 41 } }, inputs: [{ from: 0 }] });
});

test("a broken offer and damaged packets are survived, and counted", async ({ launch, startDesktop, server }) => {
  const desktop = await startDesktop(linkOn(server), SHORT);
  const player = await launch();
  await meddleWith(player, (message) => {
    if (typeof message === "string") return [message.replace("v=0", "nonsense")];
    return [new Uint8Array(message).map((byte, index) => (index === message.byteLength - 6 ? byte ^ 4 : byte)).buffer, message];
  });
  await start(await player.open(linkOn(server)));
  expect((await expectSameResult(player, desktop)).path).toBe("relay");
  expect((await player.state()).net.dropped.damaged).toBeGreaterThan(100);
});

test("twenty short rematches in a row, under lag", { tag: "@system" }, async ({ startDesktop, server }) => {
  const flags = "--cpu hard --matches 20 --rounds 1 --hp 1 --lag 60 --jitter 12 --loss 5";
  const clients = [await startDesktop(linkOn(server), flags), await startDesktop(linkOn(server), `${flags} --fighter ninja`)];
  const [first, second] = await Promise.all(clients.map(({ done }) => done));
  const results = (lines) => lines.map(({ ticks, winner, checksum, delay_ticks, desyncs }) => [ticks, winner, checksum, delay_ticks, desyncs]);
  expect(results(first)).toEqual(results(second));
  expect(new Set(first.map(({ checksum }) => checksum)).size).toBe(20);
  expect(first.at(-1).path).toBe("direct");
  await expect.poll(() => metric(server, "rooms")).toBe(0);
});
