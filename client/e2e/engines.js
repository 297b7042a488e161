// Players in Firefox and WebKit. Both draw on a display of their own, as neither has WebGL without one.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { Player, SMALL_WINDOW } from "./player.js";

const FIREFOX_PREFERENCES = {
  "webgl.force-enabled": true,
  // Nothing answers for these names in the tests' network.
  "media.peerconnection.ice.obfuscate_host_addresses": false,
  // Loopback is never proxied, so this stops only what Firefox would fetch for itself.
  "network.proxy.type": 1,
  "network.proxy.socks": "127.0.0.1",
  "network.proxy.socks_port": 9,
  "network.proxy.socks5_remote_dns": true,
  "network.proxy.failover_direct": false,
};

function stopper(child) {
  const exited = once(child, "exit");
  return () => (child.kill(), exited);
}

async function startDisplay() {
  const child = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [number] = await once(child.stdout, "data");
  return { env: { ...process.env, DISPLAY: `:${Number(number)}`, WAYLAND_DISPLAY: "" }, stop: stopper(child) };
}

/** As much of Playwright's page as a player needs, over WebDriver. Playwright drives only its own builds of these browsers. */
function asPage(driver) {
  const act = (steps) => steps(driver.actions({ async: true })).perform();
  const key = (code) => code.match(/^Key(.)$/)?.[1].toLowerCase() ?? Key[code.toUpperCase()];
  // WebDriver cannot carry a typed array out of the page.
  const plain = (value) => (ArrayBuffer.isView(value) ? [...value] : value);
  const evaluate = (script, argument) => driver.executeScript(`return Promise.resolve((${script})(arguments[0])).then(${plain})`, argument);
  return {
    evaluate,
    goto: (url) => driver.get(url),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    async waitForFunction(expression, _, { timeout }) {
      const value = await driver.wait(() => evaluate(`() => ${expression}`), timeout, undefined, 20);
      return { jsonValue: () => value };
    },
    mouse: { click: (x, y) => act((steps) => steps.move({ x: Math.round(x), y: Math.round(y), duration: 0 }).press().release()) },
    keyboard: {
      down: (code) => act((steps) => steps.keyDown(key(code))),
      up: (code) => act((steps) => steps.keyUp(key(code))),
      press: (code) => act((steps) => steps.keyDown(key(code)).keyUp(key(code))),
    },
  };
}

async function launch(program, capabilities) {
  const [{ env, stop }, port] = [await startDisplay(), await findFreePort("127.0.0.1")];
  const [url, stopDriver] = [`http://127.0.0.1:${port}`, stopper(spawn(program, [`--port=${port}`], { env, stdio: "ignore" }))];
  await waitForServer(url, 90_000);
  const driver = await new Builder().usingServer(url).withCapabilities(capabilities).build();
  const page = asPage(driver);
  const [frameWidth, frameHeight] = await page.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
  await driver.manage().window().setRect({ width: SMALL_WINDOW.width + frameWidth, height: SMALL_WINDOW.height + frameHeight });
  return Object.assign(new Player(), { page, keys: page.keyboard, close: async () => (await driver.quit(), await stopDriver(), stop()) });
}

const { CLASH_FIREFOX, CLASH_GECKODRIVER, CLASH_WEBKIT_DRIVER } = process.env;
const firefox = (prefs) => ({ browserName: "firefox", "moz:firefoxOptions": { binary: CLASH_FIREFOX, prefs: { ...FIREFOX_PREFERENCES, ...prefs } } });

/** xtask names the programs that it found or could install. */
export const ENGINES = {
  Firefox: { isInstalled: Boolean(CLASH_FIREFOX && CLASH_GECKODRIVER), launch: ({ prefs }) => launch(CLASH_GECKODRIVER, firefox(prefs)) },
  WebKit: { isInstalled: Boolean(CLASH_WEBKIT_DRIVER), launch: () => launch(CLASH_WEBKIT_DRIVER, { browserName: "MiniBrowser" }) },
};
