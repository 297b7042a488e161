// Who learns a player's address. The other seat is a browser in another home, with all that reaches it kept.

import { expect, expectAgreement, test } from "./harness.js";
import { PUBLIC_IP } from "./internet.js";

const SERVER = `http://${PUBLIC_IP}:3536/`;

/** In the page: offers every candidate that it has, whatever the game asks for. */
function ignoreTransportPolicy() {
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super({ ...configuration, iceTransportPolicy: "all" });
    }
  };
}

/** In the page: counts the handshakes that it takes part in. */
function countHandshakes() {
  window.handshakes = 0;
  const { createDataChannel } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.createDataChannel = function (...options) {
    window.handshakes++;
    return createDataChannel.apply(this, options);
  };
}

/** `learned` gives the ways in which the player's address has reached the stranger so far. */
async function playerAndStranger(internet, launch) {
  await internet.public.serve().says(/served at/);
  const [home, away] = [await internet.home(), await internet.home()];
  const [player, stranger] = await Promise.all([home, away].map(({ computer }) => launch(computer.browser)));
  await player.page.addInitScript(countHandshakes);
  await stranger.page.addInitScript(ignoreTransportPolicy);

  let frames = "";
  stranger.page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (frames += payload.toString("latin1"))));
  away.router.run("nft -f -", `table inet seen { chain packets { type filter hook prerouting priority -300; ip saddr ${home.routerIp} counter; }; }`);
  const addresses = [home.routerIp, `${home.lan}.2`];
  const learned = () => ({
    byFrames: addresses.some((ip) => new RegExp(`${ip}\\b`).test(frames) || frames.includes(String.fromCharCode(...ip.split(".")))) || /typ (host|srflx)/.test(frames),
    byPackets: !away.router.run("nft list table inet seen").includes("packets 0 "),
  });
  return { player, stranger, learned };
}

const NOTHING = { byFrames: false, byPackets: false };
const playsBy = (player, via) => player.until(({ screen, net }, via) => screen === "fight" && net.via === via && net.confirmed_tick > 120, via);

test("in a room, the other seat has a player's address only once they have pressed READY against it", { tag: "@system" }, async ({ internet, launch }) => {
  const { player, stranger, learned } = await playerAndStranger(internet, launch);
  let tellPlayer;
  await player.page.routeWebSocket(/\/ws\//, (page) => (page.connectToServer(), (tellPlayer = (message) => page.send(JSON.stringify(message)))));
  await player.open(`${SERVER}?room=first`);
  await (await stranger.open(`${SERVER}?room=first`)).sees("OPPONENT IS CHOOSING");
  await stranger.click("READY");
  await player.sees("OPPONENT IS SET");

  // Not even if the server passes on an introduction and an offer.
  const sender = crypto.randomUUID();
  tellPlayer({ NewPeer: sender });
  tellPlayer({ Signal: { sender, data: { Offer: "v=0" } } });
  await stranger.click("WAITING… PRESS TO CANCEL");
  await player.sees("OPPONENT IS CHOOSING");
  expect([await player.page.evaluate("handshakes"), learned()]).toEqual([0, NOTHING]);

  // A READY for an empty seat starts the match with whoever comes, and shows them nothing.
  await (await player.open(`${SERVER}?room=second`)).click("READY");
  await (await stranger.open(`${SERVER}?room=second`)).sees("OPPONENT IS SET");
  await stranger.click("READY");
  await playsBy(player, "turn");
  expect(learned()).toEqual(NOTHING);

  stranger.page.once("dialog", (dialog) => dialog.accept());
  await stranger.page.reload();
  await player.click("BACK TO LOBBY");
  await stranger.sees("OPPONENT IS CHOOSING");
  for (const each of [stranger, player]) await each.click("READY");
  await playsBy(player, "peer");
  expect(learned()).toEqual({ byFrames: true, byPackets: true });
});

test("in quick match nobody learns a player's address, even after a reload", { tag: "@system" }, async ({ internet, launch }) => {
  const { player, stranger, learned } = await playerAndStranger(internet, launch);
  for (const each of [player, stranger]) await (await each.open(SERVER)).click("ONLINE", "START FIGHT", "QUICK MATCH");
  const fight = async () => {
    for (const each of [player, stranger]) await each.sees("OPPONENT IS CHOOSING");
    for (const each of [player, stranger]) await each.click("READY");
    await playsBy(player, "turn");
    expect(learned()).toEqual(NOTHING);
  };
  await fight();

  // The page that has just come answers, so this time the other makes the offer.
  player.page.once("dialog", (dialog) => dialog.accept());
  await player.page.reload();
  await stranger.click("BACK TO LOBBY");
  await fight();
});

test("in a quick match's room, desktops keep to the WebSocket", async ({ server, startDesktop }) => {
  const link = `${server.url}?room=Q0ABCDEFGH`;
  await expectAgreement(await Promise.all([0, 1].map(() => startDesktop(link, "--cpu hard --rounds 1 --hp 1"))), "websocket");
});
