// A player in a real browser, who uses only keys, clicks and touches.

import { chromium, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const { CLASH_CHROMIUM, CLASH_HEADLESS_SHELL } = process.env;
/** The whole browser, which has tabs and can install a page. Its own software renderer works on any system. */
export const WHOLE_BROWSER = { program: CLASH_CHROMIUM, drawingFlags: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] };
/** Chromium's headless shell starts in a third of the time, and Mesa draws the game three times as fast. */
export const USUAL_BROWSER = CLASH_HEADLESS_SHELL ? { program: CLASH_HEADLESS_SHELL, drawingFlags: ["--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist"] } : WHOLE_BROWSER;
/** On the host's own network, these keep Chromium from announcing itself by mDNS, and from looking up any name. */
const QUIET_FLAGS = ["--disable-features=WebRtcHideLocalIpsWithMdns", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"];
const COMMON_FLAGS = ["--disable-quic", "--disable-gpu-compositing", ...(process.env.CLASH_OWN_NETWORK ? [] : QUIET_FLAGS)];
/** How long to wait for something to appear. It only ends a test that has failed, so it can be shortened while one is written. */
const PATIENCE_MS = Number(process.env.CLASH_PATIENCE_MS ?? 90_000);
/** As in `ui/press_guard.rs`: a new screen ignores a press that comes this soon, and this near to the last. */
const [REPEAT_MS, REPEAT_PX] = [500, 48];
/** A press may wait a frame for a new screen, is carried out in the next, may begin a fight, and then shows. */
const FRAMES_TO_SETTLE = 4;
/** Small, because every pixel is drawn in software. */
export const SMALL_WINDOW = { width: 480, height: 270 };

/** The DevTools pipe to a browser, which turns down Playwright's request that pages always seem visible. */
function withoutFocusEmulation({ stdio: [, , , requests, replies] }) {
  const transport = {
    send(message) {
      if (message.method === "Emulation.setFocusEmulationEnabled") message.params.enabled = false;
      requests.write(`${JSON.stringify(message)}\0`);
    },
    close: () => requests.end(),
  };
  let partial = "";
  replies.setEncoding("utf8").on("data", (data) => {
    const messages = (partial + data).split("\0");
    partial = messages.pop();
    for (const message of messages) transport.onmessage?.(JSON.parse(message));
  });
  for (const pipe of [requests, replies]) pipe.on("error", () => {}).on("close", () => transport.onclose?.());
  return transport;
}

/** In the page: leaves out WebGL's drawing, except while `window.isPainting` is set. */
function paintOnlyWhenAsked() {
  for (const name of ["clear", "drawArrays", "drawArraysInstanced"]) {
    const native = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) { if (window.isPainting) native.apply(this, args); };
  }
}

export class Player {
  errors = [];

  /** Drawing in software takes most of a test's time, so the canvas is blank unless `paints` is set or a test looks at it. */
  static async launch({ flags = [], program = USUAL_BROWSER.program, drawingFlags = USUAL_BROWSER.drawingFlags, paints = false, ...options } = {}) {
    const player = new Player();
    const env = { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1" };
    player.browser = await chromium.launch({ executablePath: program, args: [...COMMON_FLAGS, ...drawingFlags, ...flags], env });
    player.touches = options.hasTouch;
    player.close = () => player.browser.close();
    // A service worker would fetch and hash the whole game again, so only the tests that ask for one have it.
    const page = await player.browser.newPage({ viewport: SMALL_WINDOW, serviceWorkers: "block", ...options });
    if (!paints) await page.context().addInitScript(paintOnlyWhenAsked);
    return player.watch(page);
  }

  /** Playwright keeps the pages of a browser that it launched visible. This one's tabs really hide. */
  static async launchWithTabs() {
    const [player, profile] = [new Player(), await mkdtemp(`${tmpdir()}/clash-`)];
    const flags = ["--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--window-size=500,420"];
    flags.push("--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync");
    if (process.getuid?.() === 0) flags.push("--no-sandbox");
    const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
    const child = spawn(WHOLE_BROWSER.program, [...COMMON_FLAGS, ...WHOLE_BROWSER.drawingFlags, ...flags, "about:blank"], { stdio });
    const exited = once(child, "exit");
    player.browser = await chromium.connectOverCDP(withoutFocusEmulation(child), { noDefaults: true });
    player.close = async () => (child.kill(), await exited, rm(profile, { recursive: true, maxRetries: 9 }));
    const [context] = player.browser.contexts();
    await context.addInitScript(paintOnlyWhenAsked);
    return player.watch(context.pages()[0]);
  }

  watch(page) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    return Object.assign(this, { page, keys: page.keyboard });
  }

  /** Goes to another tab, for as long as `act` takes. */
  async whileHidden(act) {
    const other = await this.page.context().newPage();
    await other.bringToFront();
    await expect.poll(() => this.page.evaluate(() => document.visibilityState)).toBe("hidden");
    await act();
    await other.close();
    await this.page.bringToFront();
  }

  /** Takes the errors that a browser logs by itself for each attempt to reach a stopped server, the service worker's among them. */
  excuseRefusedConnections() {
    this.excused = /ERR_CONNECTION_(REFUSED|RESET)|when fetching the script/;
  }

  /** Stops the page's clock from its next load, so that only `advance` moves the game on. */
  async takeClock() {
    this.hasClock = true;
    await this.page.addInitScript(() => {
      window.clockMs = 0;
      performance.now = () => window.clockMs;
    });
    return this;
  }

  /** From its next load, the game's chance falls the same way every time. */
  async loadDice(seed = 7) {
    await this.page.addInitScript((seed) => {
      crypto.getRandomValues = (numbers) => (new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength).fill(seed), numbers);
    }, seed);
    return this;
  }

  /** Starts from its next load with these settings, as if they had been chosen on an earlier visit. */
  async prefer(settings) {
    const lines = Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
    await this.page.addInitScript((text) => location.host && localStorage.setItem("clash-circuit/settings.toml", text), lines.join("\n"));
    return this;
  }

  /** With the clock taken, walks player 1 up to a standing opponent, ready to attack. */
  async closeIn(gap = 70) {
    if ((await this.texts()).includes("VS")) await this.skipVersusCard();
    for (let fighters; ; await this.advance(12, 12)) {
      ({ fighters } = (await this.state()).fight);
      if (fighters.every(({ state }) => state === "free")) break;
    }
    await this.advance(130, 26);
    const [own, other] = (await this.state()).fight.fighters;
    const key = other.x > own.x ? "KeyD" : "KeyA";
    await this.keys.down(key);
    await this.advance(Math.max(0, Math.ceil((Math.abs(other.x - own.x) - gap) / 2.1)), 26);
    await this.keys.up(key);
  }

  /** With the clock taken, presses keys together, and stops on the tick that their attack lands. */
  async land(keys, startupTicks) {
    const { hp } = (await this.state()).fight.fighters[1];
    for (const key of keys) await this.keys.down(key);
    await this.advance(1);
    for (const key of keys) await this.keys.up(key);
    await this.advance(startupTicks - 1, 26);
    for (let tick = 0; tick < 150; tick++) {
      const { fight } = await this.state();
      if (fight.fighters[1].hp < hp) return fight.events.find(({ kind }) => kind === "hit");
      await this.advance(1);
    }
    throw new Error(`${keys} missed`);
  }

  /** Has the picture drawn for as long as `act` takes. */
  async painting(act) {
    await this.page.evaluate(() => (window.isPainting = true));
    // A menu at rest is drawn only in every other frame.
    await this.frames(3);
    const result = await act();
    await this.page.evaluate(() => (window.isPainting = false));
    return result;
  }

  screenshot(options) {
    return this.painting(() => this.page.screenshot(options));
  }

  /** The picture's pixels, as red, green, blue and alpha bytes, scaled to `width` if that is given. */
  async pixels({ clip, width } = {}) {
    const shot = (await this.screenshot({ clip })).toString("base64");
    return this.page.evaluate(async ([shot, resizeWidth]) => {
      const file = await (await fetch(`data:image/png;base64,${shot}`)).blob();
      const image = await createImageBitmap(file, resizeWidth && { resizeWidth, resizeQuality: "high" });
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    }, [shot, width]);
  }

  /** With the clock taken, lets the game go on until this text is on screen. */
  async advanceUntil(text) {
    for (let seconds = 0; !(await this.texts()).includes(text); seconds += 2) {
      expect(seconds, `${text} never came`).toBeLessThan(120);
      await this.advance(240, 30);
    }
  }

  /** With the clock taken, skips the card that opens a match, in a way that presses nothing in the fight. */
  async skipVersusCard() {
    await this.tap(await this.find("VS"));
    await this.until(({ texts }) => texts.every(({ text }) => text !== "VS"));
  }

  /** Makes a finger the device in use, and presses nothing. */
  async restFinger() {
    const session = (this.devTools ??= await this.page.context().newCDPSession(this.page));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 1, y: 1 }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  }

  /** Changes the language as Settings does, without leaving the screen. */
  async switchLanguage(tag) {
    await this.page.evaluate(async (tag) => (await import("./language.js")).chooseLanguage(tag), tag);
    await this.frames(2);
  }

  /** Lets this many ticks pass, a few to a frame. */
  advance(ticks, ticksPerFrame = 4) {
    return this.page.evaluate(async ([ticks, ticksPerFrame]) => {
      for (let left = ticks; left > 0; left -= ticksPerFrame) {
        window.clockMs += (Math.min(left, ticksPerFrame) * 1000) / 120;
        // The clock moves only between frames, so that each of the game's sees exactly one step.
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      }
      await new Promise(requestAnimationFrame);
    }, [ticks, ticksPerFrame]);
  }

  async open(url) {
    await this.page.goto(url);
    return this.#started();
  }

  async reload() {
    await this.page.reload();
    return this.#started();
  }

  async #started() {
    await this.page.waitForFunction('document.getElementById("cover")?.hidden', null, { timeout: PATIENCE_MS });
    return this;
  }

  /** It crosses as text, because Playwright is slow to carry a large object. */
  async state() {
    return JSON.parse(await this.page.evaluate(() => JSON.stringify(window.clash())));
  }

  /** Waits, a frame at a time, for `test(state, argument)` to hold in the page, and returns that state. */
  async until(test, argument) {
    const check = `(() => { const state = window.clash?.(); return state && (${test})(state, ${JSON.stringify(argument)}) && state; })()`;
    try {
      return await (await this.page.waitForFunction(check, null, { timeout: PATIENCE_MS })).jsonValue();
    } catch (error) {
      const { texts, ...rest } = await this.state();
      const seen = JSON.stringify({ texts: texts.map(({ text }) => text), ...rest, errors: this.errors });
      throw new Error(`never saw ${test} with ${JSON.stringify(argument)}; last saw ${seen}`, { cause: error });
    }
  }

  /** Waits for all of these exact texts to be on screen together. */
  sees(...texts) {
    return this.until((state, wanted) => wanted.every((want) => state.texts.some(({ text }) => text === want)), texts);
  }

  async find(label) {
    const { x, y, width, height } = (await this.sees(label)).texts.findLast(({ text }) => text === label);
    return { x: x + width / 2, y: y + height / 2, width };
  }

  async click(...labels) {
    for (const label of labels) {
      if (!this.hasClock) await this.#waitOutPressGuard(await this.find(label));
      const { x, y, width } = await this.find(label);
      // With the clock stopped, a second click on the same spot would always be a double click.
      const isRepeat = this.hasClock && this.lastTap && Math.hypot(x - this.lastTap.x, y - this.lastTap.y) < Math.min(0.35 * width, 40);
      const away = this.lastTap?.x < x ? 1 : -1;
      await this.tap({ x: isRepeat ? x + away * 0.45 * width : x, y });
    }
  }

  /** A click that came sooner would be taken for half of a double click, or for the end of some mashing. */
  async #waitOutPressGuard({ x, y }) {
    const isNear = this.lastTap && Math.hypot(x - this.lastTap.x, y - this.lastTap.y) < REPEAT_PX;
    const left = Math.max(isNear ? this.tappedAt : 0, this.mashedAt ?? 0) + REPEAT_MS - Date.now();
    if (left > 0) await sleep(left).then(() => this.frames(1));
  }

  /** Presses READY once the lobby shows an opponent, since a READY for an empty seat finds no path but TURN. */
  async readyAgainstOpponent() {
    await this.until(({ texts }) => texts.some(({ text }) => / IS (SET|CHOOSING)$/.test(text)));
    await this.click("READY");
  }

  async tap({ x, y }) {
    this.lastTap = { x, y };
    await (this.touches ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.frames(FRAMES_TO_SETTLE);
    this.tappedAt = Date.now();
  }

  async texts() {
    return (await this.state()).texts.map(({ text }) => text);
  }

  /** From its next load, the page has a pad whenever `window.pad` is one. */
  async allowPad() {
    await this.page.addInitScript(() => (navigator.getGamepads = () => [null, window.pad ?? null]));
    return this;
  }

  async plugPad(axes = [0, 0, 0, 0]) {
    await this.page.evaluate((axes) => {
      const [buttons, rumbles] = [Array.from({ length: 17 }, () => ({ pressed: false })), []];
      const vibrationActuator = { playEffect: async (_, { strongMagnitude }) => rumbles.push(strongMagnitude) };
      window.pad = { index: 1, connected: true, buttons, axes, vibrationActuator, rumbles };
    }, axes);
    await this.frames(2);
  }

  setPadButton(button, pressed) {
    return this.page.evaluate(([button, pressed]) => (window.pad.buttons[button] = { pressed }), [button, pressed]);
  }

  /** Drops a file of these bytes on the page. */
  drop(bytes) {
    return this.page.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, [...bytes]);
  }

  /** Does what makes the browser download a file, and gives that file's path. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download", { timeout: PATIENCE_MS }), act()]);
    return download.path();
  }

  /** The page must be allowed to read the clipboard. */
  async copyLink() {
    await this.click("COPY LINK");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Steps a named value until it is this one. */
  async choose(name, value) {
    await this.click(name);
    const valueIn = (texts) => texts[texts.lastIndexOf(name) + 1];
    for (let turns = 0, before; (before = valueIn(await this.texts())) !== value; turns++) {
      expect(turns, `${name} is never ${value}`).toBeLessThan(20);
      await this.press("ArrowRight");
      // In a room, it changes only when the server has answered.
      await expect.poll(async () => valueIn(await this.texts()), { intervals: [20] }).not.toBe(before);
    }
  }

  async press(...keys) {
    for (const key of keys) await this.keys.press(key);
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** With the clock taken, has player 1 go for the nearest opponent with one attack after another, until `done(state)`. */
  async rush(done) {
    for (let turn = 0, state; !done((state = await this.state())); turn++) {
      const [hero, ...others] = state.fight.fighters;
      const [nearest] = others.filter(({ hp }) => hp > 0).map(({ x }) => x - hero.x).sort((a, b) => Math.abs(a) - Math.abs(b));
      const toward = nearest > 0 ? "KeyD" : "KeyA";
      if (nearest !== undefined) await this.keys.down(toward);
      if (Math.abs(nearest) < 110) await this.press(["KeyJ", "KeyK", "KeyL", "KeyI"][turn % 4]);
      await this.advance(Math.abs(nearest) < 200 ? 16 : 28, 28);
      await this.keys.up(toward);
    }
  }

  /** Walks at the opponent and attacks until `done(state)`. */
  async brawl(side, done) {
    let walking;
    for (let turn = 0, state; !done((state = await this.state())); turn++) {
      expect(state.fight, JSON.stringify(state.texts)).not.toBeNull();
      const [own, other] = [state.fight.fighters[side], state.fight.fighters[1 - side]];
      const toward = other.x > own.x ? "KeyD" : "KeyA";
      if (toward !== walking) {
        if (walking) await this.keys.up(walking);
        await this.keys.down((walking = toward));
      }
      if (Math.abs(other.x - own.x) < 100) await this.press(["KeyJ", "KeyK", "KeyL"][turn % 3]);
      await this.frames(1);
    }
    if (walking) await this.keys.up(walking);
    await this.frames(2);
    this.mashedAt = Date.now();
  }
}
