// The shipped configurations, with the real nginx, Caddy and coturn, on the tests' own network.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, readFile, readlink, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import WebSocket from "ws";
import { test as base, expect, metric } from "./harness.js";

const SHORT = "--cpu hard --rounds 1 --hp 20";
const UDP = "meta l4proto udp";

const test = base.extend({
  /** Runs a program until the test ends, and waits for it to take a TCP port if one is named. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  daemon: async ({}, use, info) => {
    info.skip(!process.env.CLASH_OWN_NETWORK, "it needs a network namespace, and so root on Linux");
    await mkdir(info.outputDir, { recursive: true });
    const exits = [];
    await use(async ([program, ...args], { port, host = "127.0.0.1", env } = {}) => {
      const child = Object.assign(spawn(program, args, { cwd: info.outputDir, env: { ...process.env, ...env } }), { said: "" });
      for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (child.said += text));
      const exited = once(child, "exit");
      exits.push(() => (child.kill(), exited));
      const answers = () => new Promise((tell) => connect(port, host, function () { tell(Boolean(this.end())); }).on("error", () => tell(false)));
      if (port) await expect.poll(async () => (await answers()) || (child.exitCode !== null && child.said)).toBeTruthy();
      expect(child.exitCode, child.said).toBeNull();
      return child;
    });
    await Promise.all(exits.map((exit) => exit()));
  },
});

const shipped = (name) => readFile(new URL(`../../signaling/deploy/${name}`, import.meta.url), "utf8");
const run = (line, options) => execFileSync("sh", ["-ec", line], { stdio: "pipe", ...options });

async function expectAgreement(clients, path) {
  const [[first], [second]] = await Promise.all(clients.map(({ done }) => done));
  expect([first.checksum, first.path, second.path, first.desyncs]).toEqual([second.checksum, path, path, 0]);
}

/** Gives the first message of a kind, and leaves the socket open. */
function hear(url, kind, options) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, options).on("error", reject);
    socket.on("message", (text, isBinary) => !isBinary && JSON.parse(text)[kind] && resolve({ socket, said: JSON.parse(text)[kind] }));
  });
}

test("nginx spreads rooms over two servers, and a match is relayed through it with wss", async ({ daemon, firewall, launch, serve, startDesktop }, info) => {
  const servers = await Promise.all([3537, 3538].map((port) => serve("--listen", `127.0.0.1:${port}`, "--trusted-proxy", "127.0.0.1")));
  run(
    `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost \
      -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE`,
    { cwd: info.outputDir },
  );
  const site = (await shipped("nginx.conf")).replaceAll("/etc/letsencrypt/live/clash.example.org", info.outputDir);
  await writeFile(info.outputPath("nginx.conf"), `daemon off; pid nginx.pid; events {} http { ${site} }`);
  const nginx = await daemon(["nginx", "-e", "stderr", "-p", info.outputDir, "-c", "nginx.conf"], { port: 443 });
  const trust = { ca: await readFile(info.outputPath("fullchain.pem")) };
  const rooms = () => Promise.all(servers.map((server) => metric(server, "rooms")));

  const codes = Array.from({ length: 26 }, (_, letter) => `x${(letter + 10).toString(36).repeat(4)}`);
  const visits = codes.flatMap((code) => [code, code.toUpperCase()]).map((code) => hear(`wss://localhost/ws/${code}`, "IdAssigned", trust));
  const visitors = await Promise.all(visits);
  const [here, there] = await rooms();
  expect([here + there, here > 0 && there > 0]).toEqual([codes.length, true]);
  for (const { socket } of visitors) socket.close();

  const [first, second] = await Promise.all([0, 1].map(() => hear("wss://localhost/quick?protocol=1", "Paired", trust)));
  expect(first.said).toBe(second.said);

  firewall.drop(UDP);
  const link = `https://localhost/?room=${first.said}`;
  const desktop = await startDesktop(link, SHORT, { env: { SSL_CERT_FILE: info.outputPath("fullchain.pem") } });
  const player = await (await launch({ flags: ["--ignore-certificate-errors"] })).open(link);
  await player.until(({ texts }) => texts.some(({ text }) => text.endsWith("IS SET")));
  await player.click("READY");
  const [{ fight, net }, [line]] = [await player.until(({ screen }) => screen === "result"), await desktop.done];
  expect([line.winner, line.path, net.desyncs, net.invite]).toEqual([fight.result, "relay", 0, link]);
  expect(await player.page.evaluate(async () => (await fetch("metrics")).status)).toBe(404);
  player.excused = /404/;
  expect(nginx.said).not.toContain(first.said);
});

test("Caddy serves a match with a certificate of its own making", async ({ daemon, firewall, serve, startDesktop }, info) => {
  await serve("--listen", "127.0.0.1:3536", "--trusted-proxy", "127.0.0.1");
  const site = (await shipped("Caddyfile")).replace("clash.example.org", "localhost").replace("{\n", "{\nskip_install_trust\nadmin off\n");
  await writeFile(info.outputPath("Caddyfile"), site);
  const caddy = await daemon(["caddy", "run"], { port: 443, env: { XDG_DATA_HOME: info.outputDir, XDG_CONFIG_HOME: info.outputDir } });
  const env = { SSL_CERT_FILE: info.outputPath("caddy/pki/authorities/local/root.crt") };
  const greet = async () => hear("wss://localhost/ws/ready", "IdAssigned", { ca: await readFile(env.SSL_CERT_FILE) });
  await expect(async () => (await greet()).socket.close()).toPass();

  firewall.drop(UDP);
  await expectAgreement(await Promise.all([0, 1].map(() => startDesktop("https://localhost/?room=hushhush", SHORT, { env }))), "relay");
  expect(caddy.said).not.toMatch(/hushhush/i);
});

/** A network that reaches only this one, and wrappers that run the game there. */
async function island(daemon, info, prefix) {
  const { pid } = await daemon(["unshare", "--net", "sleep", "infinity"]);
  await expect.poll(() => readlink(`/proc/${pid}/ns/net`)).not.toBe(await readlink("/proc/self/ns/net"));
  const [link, enter] = [`to${pid}`, `nsenter --target ${pid} --net`];
  run(`ip link add ${link} type veth peer name shore netns ${pid}; ip link set ${link} addrgenmode none
    ip address add ${prefix}.1/24 dev ${link}; ip link set ${link} up; echo 0 > /proc/sys/net/ipv4/ip_forward
    ${enter} sh -ec 'ip link set lo up; ip link set shore addrgenmode none; ip address add ${prefix}.2/24 dev shore
      ip link set shore up; ip route add default via ${prefix}.1'`);
  const wrap = async (variable) => {
    const program = info.outputPath(`${variable}-${pid}`);
    await writeFile(program, `#!/bin/sh\nexec ${enter} "${process.env[variable]}" "$@"\n`, { mode: 0o755 });
    return { program };
  };
  return { desktop: await wrap("CLASH_DESKTOP"), browser: await wrap("CLASH_CHROMIUM") };
}

test("two networks that cannot reach each other meet through coturn", async ({ daemon, launch, serve, startDesktop }, info) => {
  const islands = [await island(daemon, info, "198.51.100"), await island(daemon, info, "203.0.113")];
  await writeFile(info.outputPath("turnserver.conf"), await shipped("turnserver.conf"));
  const where = ["--listening-ip=192.0.2.1", "--relay-ip=192.0.2.1", "--log-file=stdout", "--pidfile=turn.pid", "--db=turn.db"];
  await daemon(["turnserver", "-c", "turnserver.conf", ...where], { port: 3478, host: "192.0.2.1" });
  const linkWith = async (secret) => `${(await serve("--listen", "192.0.2.1:0", "--turn", "192.0.2.1:3478", "--turn-secret", secret)).url}?room=test`;
  const play = (link) => Promise.all(islands.map(({ desktop }) => startDesktop(link, "--cpu hard --rounds 1 --hp 60", desktop)));

  // With no working login, all that is left is the server's own relay.
  await expectAgreement(await play(await linkWith("WRONG")), "relay");
  await expectAgreement(await play(await linkWith("CHANGE-ME")), "direct");
  const link = await linkWith("CHANGE-ME");
  const players = await Promise.all(islands.map(async ({ browser }) => (await launch(browser)).open(link)));
  for (const player of players) await player.until(({ net }) => net.path === "direct");
});

test("a real relayed match goes on while every limit is tripped beside it", async ({ firewall, serve, startDesktop }) => {
  firewall.drop(UDP);
  const server = await serve(..."--max-per-ip 4 --max-rooms 2 --max-spectators 0 --max-joins-per-minute 3 --max-idle-seconds 6".split(" "));
  const clients = await Promise.all([0, 1].map(() => startDesktop(`${server.url}?room=match`, "--cpu easy --rounds 2 --hp 60")));
  await expect.poll(() => metric(server, "matches_total")).toBe(1);

  let addresses = 1;
  const visit = (code, kind, from = ++addresses) => hear(`${server.url.replace("http", "ws")}ws/${code}?protocol=1`, kind, { localAddress: `127.0.0.${from}` });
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
  await expectAgreement(clients, "relay");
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
