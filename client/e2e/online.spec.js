// Two people in browsers: the lobby, and a match from link to rematch.

import jsQR from "jsqr";
import { expect, expectEqualChecksums, needRoot, startServer, test } from "./harness.js";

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

async function expectWayBack(player, ...message) {
  await player.sees(...message);
  await player.click("BACK TO MENU");
  expect(await player.sees("START FIGHT")).toMatchObject({ screen: "menu", fight: null, net: null });
}

test("two friends fight to a K.O. from one link, see the same winner, and rematch", async ({ player: host, launch }) => {
  const { guest } = await meet(host, launch);
  const both = [host, guest];
  await guest.click("MAGE");
  for (const player of both) await player.readyAgainstOpponent();
  await Promise.all(both.map((player) => player.sees("Online", "NINJA", "MAGE", "DIRECT")));
  expect((await host.state()).net.via).toBe("peer");

  // Both attack at first, so that each side has guesses to take back. Then the guest stands still.
  await Promise.all([
    host.brawl(0, ({ screen }) => screen === "result"),
    guest.brawl(1, ({ fight }) => fight.fighters[0].hp < 100 || fight.round > 1),
  ]);
  for (const player of both) {
    const { screen, fight } = await player.sees("NINJA WINS", "Press R or tap RESET to rematch.");
    expect([screen, fight.result, fight.wins[0], fight.fighters[1].hp]).toEqual(["result", "p1", 3, 0]);
  }
  await expectEqualChecksums(both);

  await guest.press("KeyR");
  expect((await host.sees("YOUR OPPONENT WANTS A REMATCH", "SET 1 – 0")).screen).toBe("result");
  await host.click("RESET");
  await Promise.all(both.map((player) => player.until(({ screen, fight }) => screen === "fight" && fight.round === 1)));
  await guest.brawl(1, ({ fight }) => fight.fighters[0].hp < 100);
  await host.until(({ fight, net }) => fight.fighters[0].hp < 100 && net.confirmed_tick > 400);
  await expectEqualChecksums(both);
});

test("a code typed in any case joins; names, options and the delay are shared; a closed tab forfeits", async ({ player: host, launch, server }) => {
  await host.click("ONLINE", "START FIGHT", "Your name");
  await host.keys.type("Zoë <b>\n");
  await host.click("MATCH OPTIONS", "100 HP", "BY PING", "0 TICKS, 0 ms", "BACK", "READY");
  const code = new URL((await host.state()).net.invite).searchParams.get("room");

  const guest = await (await launch()).open(server.url);
  await guest.click("ONLINE", "START FIGHT", "JOIN BY CODE");
  await guest.keys.type("ab\n");
  await guest.sees("A room code is 4 to 32 letters or digits.");
  await guest.press("Backspace", "Backspace");
  await guest.keys.type(`${code.toLowerCase()}\n`);
  await guest.sees("Zoë <b> IS SET", code, "FIRST TO THREE  ·  99 SECONDS  ·  25 HP  ·  DELAY 8 ms");
  await guest.click("READY");
  await guest.sees("Zoë <b>", "DELAY 1");
  const { fight } = await host.until(({ net }) => net.confirmed_tick > 0 && net.delay_ticks === 1);
  expect(fight.fighters.map(({ hp }) => hp)).toEqual([25, 25]);

  await guest.page.close();
  await expectWayBack(host, "OPPONENT LEFT", "Your opponent left the room.", "You win by forfeit.");
});

test("a name in a script that the game's typefaces lack is drawn in its own letters, and not as boxes", async ({ launch, server }) => {
  const brightPixelsIn = async (name) => {
    const player = await (await launch({ viewport: { width: 740, height: 360 } })).prefer({ online_name: name });
    await (await player.open(server.url)).click("ONLINE", "START FIGHT");
    const { texts } = await player.sees(name, "READY");
    const pixels = await player.pixels({ clip: texts.find(({ text }) => text === name) });
    await player.close();
    return pixels.filter((green, byte) => byte % 4 === 1 && green > 160).length;
  };
  const [narrow, wide] = [await brightPixelsIn("гггггг"), await brightPixelsIn("ЖЖЖЖЖЖ")];
  expect(narrow).toBeGreaterThan(30);
  expect(wide).toBeGreaterThan(2 * narrow);
});

test("different versions refuse each other", async ({ launch, startDesktop, server }) => {
  const [link, player] = [`${server.url}?room=abcd`, await launch()];
  await startDesktop(link);
  await player.page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url.replace("version=", "version=old"));
      }
    };
  });
  await expectWayBack(await player.open(link), "DIFFERENT VERSIONS");
});

test("an unreachable server is said to be so", async ({ player, server }) => {
  await player.sees("0 online · 0 waiting");
  await server.stop();
  await player.click("ONLINE", "START FIGHT");
  await expectWayBack(player, "SERVER UNREACHABLE");
  player.excuseRefusedConnections();
});

test("a room that was out of reach can be tried again without its link", async ({ player, server, serve }) => {
  player.excuseRefusedConnections();
  await player.sees("0 online · 0 waiting");
  await server.stop();
  await player.click("ONLINE", "START FIGHT");
  await player.sees("SERVER UNREACHABLE");
  await serve("--listen", new URL(server.url).host);
  await player.click("RETRY");
  await player.until(({ screen, net }) => screen === "lobby" && net?.seat === 0);
});

test("an invitation's socket is opened before the game makes its window, and is the only one", async ({ launch, server }) => {
  const player = await launch();
  await player.page.addInitScript(() => {
    window.made = [];
    const noted = (name) => new Proxy(window[name], { construct: (kind, args) => (window.made.push(name), new kind(...args)) });
    Object.assign(window, { WebSocket: noted("WebSocket"), IntersectionObserver: noted("IntersectionObserver") });
  });
  await (await player.open(`${server.url}?room=early`)).until(({ net }) => net?.seat === 0);
  // The window watches its canvas with the observer.
  expect(await player.page.evaluate(() => window.made)).toEqual(["WebSocket", "IntersectionObserver"]);
});

test("on plain HTTP the copy button and the QR code both give a link for the LAN", { tag: "@system" }, async ({ launch }, info) => {
  // It listens on every address.
  needRoot(info);
  const server = await startServer(["--listen", "0.0.0.0:0"]);
  const invite = `${server.url.replace("localhost", "192.0.2.1")}?room=ABCD`;
  const player = await (await launch({ viewport: { width: 1280, height: 720 } })).open(`${server.url}?room=abcd`);
  await player.sees(invite, "SCAN TO JOIN");
  const pixels = await player.pixels({ clip: { x: 700, y: 180, width: 400, height: 360 } });
  expect(jsQR(pixels, 400, 360).data).toBe(invite);

  await player.open(invite);
  expect(await player.page.evaluate(() => isSecureContext)).toBe(false);
  await player.click("COPY LINK", "JOIN BY CODE");
  await player.press("Control+v");
  await player.sees(invite, "JOIN");
  await server.stop();
});
