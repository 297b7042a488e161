// `--domain` against pebble, Let's Encrypt's test authority.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, expectAgreement, test } from "./harness.js";
import { DOMAIN } from "./internet.js";

const DIRECTORY = "https://localhost:14000/dir";
const TRUST = { SSL_CERT_FILE: "authority.pem" };

/** The authority's own certificate, which the server has to trust in order to talk to it. */
function makeAuthorityCertificate({ folder }) {
  const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout authority.key -out authority.pem
    -subj /CN=localhost -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE`;
  execFileSync("openssl", flags.split(/\s+/), { cwd: folder, stdio: "pipe" });
}

/** Leaves the root of the certificates that it issues in `root.pem`. */
async function startPebble(internet, certificateValidityPeriod = 86_400) {
  makeAuthorityCertificate(internet);
  const [listenAddress, managementListenAddress] = ["127.0.0.1:14000", "127.0.0.1:15000"];
  const pebble = { listenAddress, managementListenAddress, certificate: "authority.pem", privateKey: "authority.key", httpPort: 80, certificateValidityPeriod };
  writeFileSync(join(internet.folder, "pebble.json"), JSON.stringify({ pebble }));
  const daemon = internet.public.start(["pebble", "-config", "pebble.json"], { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" });
  await expect(() => internet.public.curl(`--cacert authority.pem ${DIRECTORY} https://localhost:15000/roots/0 -o /dev/null -o root.pem`)).toPass();
  return daemon;
}

const serve = (internet, domain = DOMAIN, flags = "") => internet.public.serve(`--domain ${domain} --acme-directory ${DIRECTORY} --data data ${flags}`, TRUST);
const orderCount = (pebble) => pebble.said.match(/Added order/g)?.length ?? 0;

test("a certificate is got and renewed under a match that is relayed over wss", async ({ internet, launch, startDesktop }) => {
  const homes = [await internet.home(), await internet.home()];
  await startPebble(internet, 12);
  const server = serve(internet, DOMAIN, "--no-stun");
  await server.says(/got a certificate/);
  const [{ computer }] = homes;
  const expiry = () => computer.curl(`--cacert root.pem --verbose --stderr - https://${DOMAIN}/health`).match(/expire date: (.*)/)[1];
  const firstExpiry = expiry();
  const link = computer.curl(`--write-out '%{redirect_url}' 'http://${DOMAIN}/?room=secure'`);
  expect(link).toBe(`https://${DOMAIN}/?room=secure`);

  const desktop = await startDesktop(link, "--cpu easy --rounds 1", { ...computer.desktop, env: { SSL_CERT_FILE: "root.pem" } });
  const player = await (await launch({ ...homes[1].computer.browser, flags: ["--ignore-certificate-errors"] })).open(link);
  await player.until(({ texts }) => texts.some(({ text }) => text.endsWith("IS SET")));
  await player.click("READY");
  const [{ fight, net }, [line]] = [await player.until(({ screen }) => screen === "result"), await desktop.done];
  expect([line.winner, line.via, net.desyncs, net.invite]).toEqual([fight.result, "websocket", 0, link.replace("secure", "SECURE")]);
  await expect.poll(expiry).not.toBe(firstExpiry);
  expect(server.said).not.toMatch(/cannot|closed a socket/);
});

test("a restart uses the stored certificate, and TURN is on the same port", async ({ internet, startDesktop }) => {
  const pebble = await startPebble(internet);
  const first = serve(internet);
  await first.says(/got a certificate/);
  await first.stop();
  await serve(internet).says(/public: https:\/\/clash.test\/\n/);

  const homes = [await internet.home({ randomPorts: true }), await internet.home({ randomPorts: true })];
  const play = ({ computer }) => startDesktop(`https://${DOMAIN}/?room=again`, "--cpu hard --rounds 1 --hp 60", { ...computer.desktop, env: { SSL_CERT_FILE: "root.pem" } });
  await expectAgreement(await Promise.all(homes.map(play)), "turn");
  expect(orderCount(pebble)).toBe(1);
  const folder = join(internet.folder, "data/certificates");
  expect(statSync(join(folder, readdirSync(folder)[0], "certificate.pem")).mode & 0o077).toBe(0);
});

test("each failure is named, and restarting does not ask the authority again", async ({ internet }) => {
  makeAuthorityCertificate(internet);
  const unreachable = serve(internet);
  await unreachable.says(/cannot ask the authority at https:\/\/localhost:14000\/dir: .*Connection refused/);
  expect(internet.public.curl(`http://${DOMAIN}/`)).toContain("no certificate yet");
  await unreachable.stop();

  const pebble = await startPebble(internet);
  for (const [domain, flags, cause] of [
    [DOMAIN, "--http-listen 8080", /could not reach clash.test on TCP port 80/],
    ["nowhere.test", "", /nowhere.test.*point (it|the name) at this machine/],
  ]) {
    for (let starts = 0; starts < 2; starts++) {
      const server = serve(internet, domain, flags);
      await server.says(cause);
      await server.stop();
    }
  }
  expect(orderCount(pebble)).toBe(2);
});

test("a rate limit is named, and waited out for as long as the authority asks", async ({ internet }) => {
  makeAuthorityCertificate(internet);
  const [cert, key] = ["authority.pem", "authority.key"].map((name) => readFileSync(join(internet.folder, name)));
  const retryAt = new Date(Date.now() + 3 * 86_400_000);
  const authority = createServer({ cert, key }, ({ url, headers }, response) => {
    const at = `https://${headers.host}`;
    const problem = { type: "urn:ietf:params:acme:error:rateLimited", detail: "too many" };
    response.writeHead(url === "/account" ? 429 : 200, { "replay-nonce": "a", "retry-after": retryAt.toUTCString() });
    response.end(JSON.stringify(url === "/account" ? problem : { newNonce: `${at}/nonce`, newAccount: `${at}/account`, newOrder: `${at}/order` }));
  });
  await once(authority.listen(0, "127.0.0.1"), "listening");
  const flags = `--domain ${DOMAIN} --listen localhost:0 --http-listen 0 --data data --acme-directory https://localhost:${authority.address().port}/`;
  const server = internet.start([process.env.CLASH_SERVER, ...flags.split(" ")], TRUST);
  const [, nextTry] = await server.says(/rate limit has been reached \(it said: too many\).*"next_try":"(.*?)"/);
  expect(new Date(nextTry).toUTCString()).toBe(retryAt.toUTCString());
  authority.close();
});
