// Debian's nginx and PostgreSQL, on the tests' own network.

import { execFileSync } from "node:child_process";
import { mkdir, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { test as base, claimNetwork, expect } from "./harness.js";
import { Daemon } from "./internet.js";

export const test = base.extend({
  /** Runs a program until the test ends, and waits for it to take a TCP port. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  daemon: async ({}, use, info) => {
    claimNetwork(info);
    await mkdir(info.outputDir, { recursive: true });
    const daemons = [];
    await use(async (command, { port, env } = {}) => {
      const daemon = new Daemon(command, { cwd: info.outputDir, env: { ...process.env, ...env } });
      daemons.push(daemon);
      const answers = () => new Promise((tell) => connect(port, "127.0.0.1", function () { tell(Boolean(this.end())); }).on("error", () => tell(false)));
      await expect.poll(async () => (await answers()) || (daemon.child.exitCode !== null && daemon.said)).toBeTruthy();
      expect(daemon.child.exitCode, daemon.said).toBeNull();
      return daemon;
    });
    await Promise.all(daemons.map((daemon) => daemon.stop()));
  },

  /** Starts nginx with the shipped file, in front of ports 3537 and 3538, and says how to trust it. */
  nginx: async ({ daemon }, use, info) => {
    run(
      `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE`,
      { cwd: info.outputDir },
    );
    const site = (await shipped("nginx.conf")).replaceAll("/etc/letsencrypt/live/clash.example.org", info.outputDir);
    await writeFile(info.outputPath("nginx.conf"), `daemon off; pid nginx.pid; events {} http { ${site} }`);
    const nginx = await daemon(["nginx", "-e", "stderr", "-p", info.outputDir, "-c", "nginx.conf"], { port: 443 });
    const certificate = info.outputPath("fullchain.pem");
    await use(Object.assign(nginx, { trust: { ca: await readFile(certificate) }, env: { SSL_CERT_FILE: certificate } }));
  },

  /** An empty database, which a test can stop and start. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  postgres: async ({}, use, info) => {
    claimNetwork(info);
    const programs = `/usr/lib/postgresql/${(await readdir("/usr/lib/postgresql")).at(-1)}/bin`;
    // PostgreSQL refuses to run as root.
    const asPostgres = (line) => String(run(`runuser -u postgres -- ${line}`, { cwd: "/" })).trim();
    const folder = asPostgres("mktemp -d");
    asPostgres(`${programs}/initdb --no-sync --auth trust ${folder}/data`);
    const control = (action) => asPostgres(`${programs}/pg_ctl -D ${folder}/data -l ${folder}/log -o '-k ${folder}' -m immediate ${action}`);
    control("start");
    await use({ url: "postgres://postgres@127.0.0.1/postgres", start: () => control("start"), stop: () => control("stop") });
    control("stop");
    await rm(folder, { recursive: true });
  },
});

export const shipped = (name) => readFile(new URL(`../../signaling/deploy/${name}`, import.meta.url), "utf8");
const run = (line, options) => execFileSync("sh", ["-ec", line], { stdio: "pipe", ...options });
