import { expect, test } from "./harness.js";

/** A host in the lobby, and a friend who has opened the link. */
async function meet(host, launch) {
  await host.click("NINJA", "ONLINE", "START FIGHT");
  const { screen, net } = await host.until(({ net }) => net?.invite);
  expect(screen).toBe("lobby");
  await host.sees(net.invite);

  const guest = await (await launch()).open(net.invite);
  expect((await guest.sees("READY")).screen).toBe("lobby");
  return { guest, invite: net.invite };
}

async function expectEqualChecksums(players) {
  const [first, second] = await Promise.all(players.map(async (player) => (await player.state()).net));
  const common = Object.keys(first.checksums).filter((tick) => tick in second.checksums);
  expect(common.length).toBeGreaterThan(3);
  for (const tick of common) expect(first.checksums[tick], `tick ${tick}`).toBe(second.checksums[tick]);
  for (const net of [first, second]) expect(net).toMatchObject({ path: "direct", desyncs: 0 });
}

async function expectWayBack(player, ...message) {
  await player.sees(...message);
  await player.click("BACK TO MENU");
  expect(await player.sees("START FIGHT")).toMatchObject({ screen: "menu", fight: null, net: null });
}

test("two friends fight to a K.O. from one link, see the same winner, and rematch", async ({ player: host, launch }) => {
  const { guest } = await meet(host, launch);
  const both = [host, guest];
  await guest.click("MAGE", "READY");
  await host.click("READY");
  await Promise.all(both.map((player) => player.sees("Online", "NINJA", "MAGE")));

  // Both attack at first, so that each side has guesses to take back. Then the guest stands still.
  await Promise.all([
    host.brawl(0, ({ screen }) => screen === "result"),
    guest.brawl(1, ({ fight }) => fight.fighters[0].hp < 100 || fight.round > 1),
  ]);
  for (const player of both) {
    const { screen, fight } = await player.sees("NINJA WINS", "Press R or tap RESET to rematch.");
    expect([screen, fight.result, fight.wins[0], fight.fighters[1].hp]).toEqual(["result", "p1", 2, 0]);
  }
  await expectEqualChecksums(both);

  await guest.press("KeyR");
  expect((await host.sees("YOUR OPPONENT WANTS A REMATCH")).screen).toBe("result");
  await host.click("RESET");
  await Promise.all(both.map((player) => player.until(({ screen, fight }) => screen === "fight" && fight.round === 1)));
  await guest.brawl(1, ({ fight }) => fight.fighters[0].hp < 100);
  await host.until(({ fight, net }) => fight.fighters[0].hp < 100 && net.confirmed_tick > 400);
  await expectEqualChecksums(both);
});

test("a third arrival is told that the room is full, and a player that the opponent left", async ({ player: host, launch }) => {
  const { guest, invite } = await meet(host, launch);
  const third = await (await launch()).open(invite);
  await expectWayBack(third, "ROOM FULL");
  await third.page.close();

  await Promise.all([host.click("READY"), guest.click("READY")]);
  await host.until(({ net }) => net.confirmed_tick > 0);
  await guest.page.close();
  await expectWayBack(host, "OPPONENT LEFT", "Your opponent left the room.");
});

test("an unreachable server is said to be so", async ({ player, server }) => {
  await server.stop();
  await player.click("ONLINE", "START FIGHT");
  await expectWayBack(player, "SERVER UNREACHABLE");
  for (const error of player.errors.splice(0)) expect(error).toContain("ERR_CONNECTION_REFUSED");
});

test("a damaged link is said to be so", async ({ launch, server }) => {
  const player = await (await launch()).open(`${server.url}?room=<b>`);
  await expectWayBack(player, "The link is damaged: a room code is 4 to 32 letters or digits.");
});

test("the copy button copies the link", async ({ launch, server }) => {
  const player = await (await launch({ permissions: ["clipboard-read"] })).open(`${server.url}?room=abcd`);
  await player.click("COPY LINK");
  expect(await player.page.evaluate(() => navigator.clipboard.readText())).toBe(`${server.url}?room=ABCD`);
});
