// Playwright's fixtures, and everything else that a test imports.

import { test as base, expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { ENGINES } from "./engines.js";
import { Internet } from "./internet.js";
import { Player } from "./player.js";
import { forgetRooms, startHeadless, startServer } from "./programs.js";

export * from "./programs.js";

export async function expectEqualChecksums(players, path = "direct") {
  const [first, second] = await Promise.all(players.map(async (player) => (await player.state()).net));
  const common = Object.keys(first.checksums).filter((tick) => tick in second.checksums);
  expect(common.length).toBeGreaterThan(3);
  for (const tick of common) expect(first.checksums[tick], `tick ${tick}`).toBe(second.checksums[tick]);
  for (const net of [first, second]) expect(net).toMatchObject({ path, desyncs: 0 });
}

/** Waits for two headless clients to finish one match, and checks how their packets went. */
export async function expectAgreement(clients, via) {
  const [[first], [second]] = await Promise.all(clients.map(({ done }) => done));
  const expected = { checksum: first.checksum, desyncs: 0, via, path: via === "websocket" ? "relay" : "direct" };
  expect([first, second]).toMatchObject([expected, expected]);
}

/** A test that lacks what it needs fails, because one that was skipped could go unnoticed. */
export function needRoot(info) {
  expect(info.project.name, "this test must be tagged @system").not.toBe("basic");
  expect(process.env.CLASH_OWN_NETWORK, "this test needs a network namespace, and so root on Linux").toBeTruthy();
}

/** For a test that changes the network that it runs on. */
export function claimNetwork(info) {
  needRoot(info);
  expect(info.project.name, "this test must be tagged @serial").toBe("system-serial");
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  freshRooms: [({}, use) => use(forgetRooms()), { auto: true }],

  server: async ({ serve }, use) => use(await serve()),

  /** Starts servers with flags of their own. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (...flags) => servers[servers.push(await startServer(flags)) - 1]);
    await Promise.all(servers.map(({ stop }) => stop()));
  },

  /** Launches a browser of its own for each player. None may end with an unexplained error. */
  // eslint-disable-next-line no-unused-vars -- Needing `serve` makes the browsers close before the servers stop.
  launch: async ({ serve }, use) => {
    const players = [];
    await use(async (options) => {
      const engine = ENGINES[options?.engine];
      expect(engine?.isInstalled, `${options?.engine} is not installed`).not.toBe(false);
      players.push(await (engine?.launch(options) ?? (options?.withTabs ? Player.launchWithTabs() : Player.launch(options))));
      return players.at(-1);
    });
    await Promise.all(players.map(({ close }) => close()));
    expect(players.flatMap(({ errors, excused }) => errors.filter((error) => !excused?.test(error)))).toEqual([]);
  },

  /** Starts headless clients, and returns once each is in its room. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  startDesktop: async ({}, use) => {
    const clients = [];
    await use(async (...how) => {
      const client = startHeadless(...how);
      clients.push(client);
      await client.entered;
      return client;
    });
    for (const { child } of clients) child.kill("SIGKILL");
  },

  /** Silently drops the packets that an nftables rule matches, only ever on the tests' own network. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  firewall: async ({}, use, info) => {
    claimNetwork(info);
    const nft = (command) => execFileSync("nft", [command]);
    nft("add table inet clash { chain arrivals { type filter hook input priority 0; }; }");
    await use({ drop: (rule) => nft(`add rule inet clash arrivals ${rule} drop`), lift: () => nft("flush table inet clash") });
    nft("delete table inet clash");
  },

  // eslint-disable-next-line no-empty-pattern -- As above.
  internet: async ({}, use, info) => {
    needRoot(info);
    const internet = await Internet.create(info.outputDir);
    await use(internet);
    await internet.close();
  },

  player: async ({ launch, server }, use) => use(await (await launch()).open(server.url)),
});

export { expect, Player };
