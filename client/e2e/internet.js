// A small internet made of network namespaces: a public machine, and homes behind their routers.
// It is connected to nothing else.
//
//   computer 192.168.1.2 - router 44.0.0.1 -+- router 44.0.0.2 - computer 192.168.2.2
//                                  public 44.0.0.10

import { expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdirSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { USUAL_BROWSER } from "./player.js";

/** miniupnpd forwards nothing from the addresses that are reserved for documentation. */
export const PUBLIC_NETWORK = "44.0.0";
export const PUBLIC_IP = `${PUBLIC_NETWORK}.10`;
/** The only name that resolves, on every machine. */
export const DOMAIN = "clash.test";
const PATIENCE = { timeout: Number(process.env.CLASH_PATIENCE_MS ?? 90_000), intervals: [50] };

/** A running program, and all that it has printed. */
export class Daemon {
  said = "";

  constructor([program, ...args], options) {
    this.child = spawn(program, args, options);
    for (const output of [this.child.stdout, this.child.stderr]) output.on("data", (text) => (this.said += text));
    this.exited = once(this.child, "exit");
  }

  /** Waits for it to print something, and gives the match. */
  async says(pattern) {
    await expect.poll(() => this.said, PATIENCE).toMatch(pattern);
    return this.said.match(pattern);
  }

  stop(signal = "SIGTERM") {
    this.child.kill(signal);
    return this.exited;
  }
}

class Machine {
  constructor(internet, pid) {
    Object.assign(this, { internet, pid, enter: ["nsenter", `--target=${pid}`, "--net", "--mount", "env", `--chdir=${internet.folder}`] });
  }

  /** Runs a shell script here, and gives its output. */
  run(script, input) {
    return execFileSync(this.enter[0], [...this.enter.slice(1), "sh", "-ec", script], { input, stdio: "pipe", encoding: "utf8" });
  }

  start(command, env) {
    return this.internet.start([...this.enter, ...command], env);
  }

  serve(flags = "", env = {}) {
    return this.start([process.env.CLASH_SERVER, ...flags.split(" ").filter(Boolean)], env);
  }

  curl(flags) {
    return this.run(`curl --silent --show-error --noproxy '*' --max-time 20 ${flags}`);
  }

  /** Brings an interface up. An IPv6 address would arrive late, and make Chromium abandon its requests. */
  connect(link, address, gateway) {
    this.run(`ip link set ${link} addrgenmode none; ip address add ${address}/24 dev ${link}; ip link set ${link} up`);
    if (gateway) this.run(`ip route replace default via ${gateway}`);
  }

  /** Options that make `launch` or `startDesktop` run their program here. */
  get browser() {
    return this.#wrap("browser", USUAL_BROWSER.program);
  }

  get desktop() {
    return this.#wrap("desktop", process.env.CLASH_DESKTOP);
  }

  #wrap(name, path) {
    const program = join(this.internet.folder, `${name}-${this.pid}`);
    writeFileSync(program, `#!/bin/sh\nexec ${this.enter.join(" ")} "${path}" "$@"\n`, { mode: 0o755 });
    return { program };
  }
}

export class Internet {
  #cleanups = [];
  #homes = 0;

  /** Programs run in `folder`, and leave their files there. */
  static async create(folder) {
    const internet = Object.assign(new Internet(), { folder });
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "hosts"), `127.0.0.1 localhost\n${PUBLIC_IP} ${DOMAIN}\n`);
    internet.public = await internet.machine();
    internet.public.run("ip link add backbone type bridge");
    internet.public.connect("backbone", PUBLIC_IP, `${PUBLIC_NETWORK}.254`);
    return internet;
  }

  start(command, env) {
    const daemon = new Daemon(command, { cwd: this.folder, env: { ...process.env, ...env } });
    this.#cleanups.push(() => daemon.stop("SIGKILL"));
    return daemon;
  }

  /** A machine with no network but loopback. */
  async machine() {
    const { pid } = this.start(["unshare", "--net", "--mount", "sleep", "infinity"]).child;
    await expect.poll(() => readlinkSync(`/proc/${pid}/exe`), PATIENCE).toMatch(/sleep$/);
    const machine = new Machine(this, pid);
    machine.run("ip link set lo up; mount --bind hosts /etc/hosts");
    return machine;
  }

  /**
   * A router that drops whatever comes unasked, and a computer behind it. No direct path can be
   * found between two with `randomPorts`. `line` gives the router's uplink a real delay and loss.
   */
  async home({ randomPorts = false, routerIp, line } = {}) {
    const [number, router, computer] = [++this.#homes, await this.machine(), await this.machine()];
    const [uplink, lan] = [`home${number}`, `192.168.${number}`];
    if (line) await this.#layPoorLine(uplink, router, line);
    else router.run(`ip link add wan type veth peer name ${uplink} netns ${this.public.pid}`);
    this.public.run(`ip link set ${uplink} master backbone up`);
    routerIp ??= `${PUBLIC_NETWORK}.${number}`;
    router.connect("wan", routerIp);
    router.run(`ip link add lan type veth peer name eth0 netns ${computer.pid}; echo 1 > /proc/sys/net/ipv4/ip_forward`);
    router.connect("lan", `${lan}.1`);
    computer.connect("eth0", `${lan}.2`, `${lan}.1`);
    router.run(
      "nft -f -",
      `table inet home {
        chain forwarded_ports {}
        chain forwarded_packets {}
        chain forwarded_sources {}
        chain arriving { type nat hook prerouting priority -100; jump forwarded_ports; }
        chain leaving { type nat hook postrouting priority 100; oifname wan masquerade ${randomPorts ? "fully-random" : ""}; }
        chain to_router { type filter hook input priority 0; iifname wan ct state new drop; }
        chain through { type filter hook forward priority 0; iifname wan ct state new ct status & dnat == 0 drop; }
      }`,
    );
    return { router, computer, routerIp, lan };
  }

  /** Carries Ethernet frames through this process, because not every kernel has netem. */
  async #layPoorLine(uplink, router, { delayMs, upwardLossPercent }) {
    const ends = [];
    for (const [name, machine] of [[`${uplink}wan`, router], [uplink, this.public]]) {
      const socket = createSocket("udp4");
      await once(socket.bind(0, "127.0.0.1"), "listening");
      this.#cleanups.push(() => socket.removeAllListeners("message").unref());
      const socat = this.start(["socat", "-d", "-d", `TUN,tun-type=tap,tun-name=${name},iff-no-pi`, `UDP:127.0.0.1:${socket.address().port}`]);
      await socat.says(/starting data transfer/);
      execFileSync("ip", ["link", "set", name, "netns", `${machine.pid}`]);
      ends.push({ socket });
    }
    router.run(`ip link set ${uplink}wan name wan`);
    for (const [from, to, lossPercent] of [[ends[0], ends[1], upwardLossPercent], [ends[1], ends[0], 0]]) {
      from.socket.on("message", (frame, { port }) => {
        from.port = port;
        if (to.port && Math.random() * 100 >= lossPercent) setTimeout(() => to.socket.send(frame, to.port, "127.0.0.1"), delayMs);
      });
    }
  }

  async close() {
    await Promise.all(this.#cleanups.map((cleanup) => cleanup()));
  }
}
