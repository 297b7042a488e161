// The shipped configurations, with the real nginx, Caddy and coturn, on the tests' own network.

import { once } from "node:events";
import { cp, readFile, writeFile } from "node:fs/promises";
import { createServer, get } from "node:http";
import WebSocket from "ws";
import { shipped, test } from "./daemons.js";
import { expect, expectAgreement, metric, startHeadless } from "./harness.js";
import { PUBLIC_IP } from "./internet.js";

const SHORT = "--cpu hard --rounds 1 --hp 20";
const UDP = "meta l4proto udp";

/** Gives the first message of a kind, and leaves the socket open. */
function hear(url, kind, options) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, options).on("error", reject);
    socket.on("message", (text, isBinary) => !isBinary && JSON.parse(text)[kind] && resolve({ socket, said: JSON.parse(text)[kind] }));
  });
}

test("nginx spreads rooms over two servers, and a match is relayed through it with wss", { tag: "@serial" }, async ({ nginx, firewall, launch, serve, startDesktop }) => {
  const servers = await Promise.all([3537, 3538].map((port) => serve("--listen", `127.0.0.1:${port}`, "--trusted-proxy", "127.0.0.1")));
  const { trust } = nginx;
  const rooms = () => Promise.all(servers.map((server) => metric(server, "rooms")));

  const codes = Array.from({ length: 26 }, (_, letter) => `x${(letter + 10).toString(36).repeat(4)}`);
  const visits = codes.flatMap((code) => [code, code.toUpperCase()]).map((code) => hear(`wss://localhost/ws/${code}`, "IdAssigned", trust));
  const visitors = await Promise.all(visits);
  const [here, there] = await rooms();
  expect([here + there, here > 0 && there > 0]).toEqual([codes.length, true]);
  for (const { socket } of visitors) socket.close();

  const [first, second] = await Promise.all([0, 1].map(() => hear("wss://localhost/quick?protocol=2", "Paired", trust)));
  expect(first.said).toBe(second.said);

  firewall.drop(UDP);
  const link = `https://localhost/?room=${first.said}`;
  const desktop = await startDesktop(link, SHORT, { env: nginx.env });
  const player = await (await launch({ flags: ["--ignore-certificate-errors"], serviceWorkers: "allow" })).open(link);
  await player.until(({ texts }) => texts.some(({ text }) => text.endsWith("IS SET")));
  await player.click("READY");
  const [{ fight, net }, [line]] = [await player.until(({ screen }) => screen === "result"), await desktop.done];
  expect([line.winner, line.path, net.desyncs, net.invite]).toEqual([fight.result, "relay", 0, link]);
  expect(await player.page.evaluate(async () => (await fetch("metrics")).status)).toBe(404);
  player.excused = /404/;
  expect(nginx.said).not.toContain(first.said);
});

test("under a sub-path, invitations and their pictures keep it", { tag: "@serial" }, async ({ daemon, launch, serve }, info) => {
  await serve("--listen", "localhost", "--trusted-proxy", "127.0.0.1");
  await writeFile(info.outputPath("nginx.conf"), `daemon off; pid nginx.pid; events {} http { server { listen 80; ${await shipped("nginx-sub-path.conf")} } }`);
  await daemon(["nginx", "-e", "stderr", "-p", info.outputDir, "-c", "nginx.conf"], { port: 80 });
  const player = await (await launch()).open("http://127.0.0.1/clash");
  await player.click("ONLINE", "START FIGHT");
  const { invite } = (await player.until(({ net }) => net?.invite)).net;
  expect(invite).toContain("http://127.0.0.1/clash/?room=");
  expect(await (await fetch(invite)).text()).toContain('content="http://127.0.0.1/clash/card.jpg"');
});

test("a proxy that drops upgrades is told apart from a server that is down", async ({ launch, server }) => {
  const proxy = createServer(({ url }, answer) => get(new URL(url, server.url), (from) => from.pipe(answer.writeHead(from.statusCode, from.headers))));
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const link = `http://127.0.0.1:${proxy.address().port}/?room=test`;
  const player = await launch();
  player.excused = /WebSocket connection/;
  await (await player.open(link)).sees("CONNECTION BLOCKED", "RETRY");
  await expect(startHeadless(link).done).rejects.toThrow("its WebSocket is blocked");
});

test("Caddy serves a match with a certificate of its own making", { tag: "@serial" }, async ({ daemon, firewall, serve, startDesktop }, info) => {
  await serve("--listen", "127.0.0.1:3536", "--trusted-proxy", "127.0.0.1");
  const site = (await shipped("Caddyfile")).replace("clash.example.org", "localhost").replace("{\n", "{\nskip_install_trust\nadmin off\n");
  await writeFile(info.outputPath("Caddyfile"), site);
  const caddy = await daemon(["caddy", "run"], { port: 443, env: { XDG_DATA_HOME: info.outputDir, XDG_CONFIG_HOME: info.outputDir } });
  const env = { SSL_CERT_FILE: info.outputPath("caddy/pki/authorities/local/root.crt") };
  const greet = async () => hear("wss://localhost/ws/ready", "IdAssigned", { ca: await readFile(env.SSL_CERT_FILE) });
  await expect(async () => (await greet()).socket.close()).toPass();

  firewall.drop(UDP);
  await expectAgreement(await Promise.all([0, 1].map(() => startDesktop("https://localhost/?room=hushhush", SHORT, { env }))), "websocket");
  expect(caddy.said).not.toMatch(/hushhush/i);
});

test("two port-randomising routers are crossed by coturn", { tag: "@system" }, async ({ internet, launch, startDesktop }, info) => {
  const homes = [await internet.home({ randomPorts: true }), await internet.home({ randomPorts: true })];
  await writeFile(info.outputPath("turnserver.conf"), await shipped("turnserver.conf"));
  const where = [`--listening-ip=${PUBLIC_IP}`, "--log-file=stdout", "--pidfile=turn.pid", "--db=turn.db"];
  internet.public.start(["turnserver", "-c", "turnserver.conf", ...where]);
  await expect.poll(() => internet.public.run("ss --udp --listening --numeric")).toContain(":3478");
  const linkWith = async (secret) => {
    const [, url] = await internet.public.serve(`--listen ${PUBLIC_IP}:0 --turn ${PUBLIC_IP}:3478 --turn-secret ${secret}`).says(/(http:\S+)/);
    return `${url}?room=test`;
  };
  const play = (link) => Promise.all(homes.map(({ computer }) => startDesktop(link, "--cpu hard --rounds 1 --hp 60", computer.desktop)));

  // With no working login, all that is left is the server's own relay.
  await expectAgreement(await play(await linkWith("WRONG")), "websocket");
  await expectAgreement(await play(await linkWith("CHANGE-ME")), "turn");
  const link = await linkWith("CHANGE-ME");
  const players = await Promise.all(homes.map(async ({ computer }) => (await launch(computer.browser)).open(link)));
  for (const player of players) await player.readyAgainstOpponent();
  for (const player of players) await player.until(({ net }) => net.via === "turn");
});

test("a real relayed match goes on while every limit is tripped beside it", { tag: "@serial" }, async ({ firewall, serve, startDesktop }) => {
  firewall.drop(UDP);
  const server = await serve(..."--max-per-ip 4 --max-rooms 2 --max-spectators 0 --max-joins-per-minute 3 --max-idle-seconds 6".split(" "));
  const clients = await Promise.all([0, 1].map(() => startDesktop(`${server.url}?room=match`, "--cpu easy --rounds 2 --hp 60")));
  await expect.poll(() => metric(server, "matches_total")).toBe(1);

  let addresses = 1;
  const visit = (code, kind, from = ++addresses) => hear(`${server.url.replace("http", "ws")}ws/${code}?protocol=2`, kind, { localAddress: `127.0.0.${from}` });
  const refusal = ({ socket }) => new Promise((tell) => socket.on("message", (text) => JSON.parse(text).Refused && tell(JSON.parse(text).Refused)));
  for (const [count, bytes, expected] of [[1, 20_000, "MessageTooLarge"], [4000, 1, "TooManyMessages"], [60, 16_000, "TooMuchData"]]) {
    const visitor = await visit("other", "Lobby");
    for (let sent = 0; sent < count; sent++) visitor.socket.send(Buffer.alloc(bytes));
    expect(await refusal(visitor)).toBe(expected);
  }
  const [idle] = [await visit("other", "Lobby"), await visit("other", "Lobby")].map(refusal);
  expect([(await visit("third", "Refused")).said, (await visit("other", "Refused")).said]).toEqual(["ServerFull", "RoomFull"]);
  await expect.poll(async () => (await visit("guess", "Refused", 99)).said, { intervals: [0] }).toBe("TooManyAttempts");
  expect(await idle).toBe("Idle");
  await expectAgreement(clients, "websocket");
});

test("the game's files on a static host are pointed at a server elsewhere", async ({ launch, serve, server, startDesktop }, info) => {
  await cp(process.env.CLASH_WEB, info.outputPath("web"), { recursive: true });
  await writeFile(info.outputPath("web/site.json"), `\ufeff{ "server": "${server.url}" }\r\n`);
  const host = await serve("--web", info.outputPath("web"), "--max-rooms", "0");
  const player = await (await launch()).open(host.url);
  await player.click("ONLINE", "START FIGHT");
  const { net } = await player.until(({ net }) => net?.invite);
  expect(net.invite).toContain(host.url);
  const desktop = await startDesktop(net.invite, `${SHORT} --server ${server.url}`);
  await player.until(({ texts }) => texts.some(({ text }) => text.endsWith("IS SET")));
  await player.click("READY");
  expect((await desktop.done)[0].winner).toBe("p2");
});
