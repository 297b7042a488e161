// Seeded random use of the page, with its history, its elements and its storage.
// CLASH_MONKEY_SEED and CLASH_MONKEY_STEPS make it a longer soak.

import { readFile } from "node:fs/promises";
import { expect, test } from "./harness.js";

const SEED = Number(process.env.CLASH_MONKEY_SEED ?? 1);
const STEPS = Number(process.env.CLASH_MONKEY_STEPS ?? 2000);
const STEPS_BETWEEN_CHECKS = 100;
const KEYS = "Enter Enter Space Escape Tab ArrowUp ArrowDown ArrowLeft ArrowRight KeyJ KeyK KeyI KeyP KeyR KeyT KeyF Comma Digit5 Digit6 Digit7".split(" ");
const SIZES = [[480, 270], [240, 420], [300, 300], [120, 90]];
/** These leave the page, open something of the browser's own, or rename the others. */
const AVOIDED = /^(Full screen|OPEN A FILE|SAVE CLIP|Language)$/;
const BEST_RUN = '{"version":1,"score":62990,"wave":7,"rank":"C","fighters":["knight"],"played_at":5}';

/** Park and Miller's generator. It gives a whole number below `count`. */
function dice(seed) {
  return (count) => (seed = (seed * 48271) % 2147483647) % count;
}

/** Back on the menu rightly leaves the site, so this lets the last action finish, and does nothing there. */
async function goBack(player) {
  await player.frames(4);
  await player.page.evaluate(() => document.getElementById("title").textContent !== "CLASH CIRCUIT" && history.back());
  await player.frames(4);
}

/** Gets to the menu by the buttons that each screen offers for it. */
async function findTheWayOut(player) {
  // The monkey may have chosen another language.
  await player.switchLanguage("en");
  for (let steps = 0; (await player.state()).screen !== "menu"; steps++) {
    const texts = await player.texts();
    expect(steps, `no way out of ${JSON.stringify(texts)}`).toBeLessThan(12);
    const exit = player.page.getByRole("button", { name: /^(QUIT|BACK) TO MENU$/ });
    await ((await exit.count()) > 0 ? exit.dispatchEvent("click") : player.press("Escape"));
    await player.frames(4);
  }
}

test("a monkey never crashes the game, is never trapped, and loses nothing that was stored", { tag: "@system" }, async ({ launch, server }) => {
  test.setTimeout(300_000 + STEPS * 300);
  const player = await (await launch({ hasTouch: true, deviceScaleFactor: 0.4 })).takeClock();
  const { page } = await (await player.loadDice()).open(server.url);
  const replay = (await readFile(new URL("../../shared/tests/replays/duel.clash", import.meta.url))).toString("base64url");
  const stored = { "replays.txt": replay, "best_runs.jsonl": BEST_RUN, "settings.toml": 'completed = ["lesson"]' };
  await page.evaluate((stored) => Object.entries(stored).forEach(([name, text]) => localStorage.setItem(`clash-circuit/${name}`, text)), stored);
  const reload = () => player.reload();
  await reload();

  const [roll, screens] = [dice(SEED), new Set()];
  const pick = (list) => list[roll(list.length)];
  const aim = async () => {
    const boxes = await page.evaluate(() => [...document.querySelectorAll("#controls > *")].map((node) => [node.ariaLabel, node.getBoundingClientRect().toJSON()]));
    const [, { x, y, width, height }] = pick(boxes.filter(([label]) => !AVOIDED.test(label))) ?? [null, { x: 0, y: 0, width: 90, height: 90 }];
    return [x + (width * roll(100)) / 100, y + (height * roll(100)) / 100];
  };
  // Keys can reach the switch for full screen, and Playwright cannot resize such a window.
  const resize = async ([width, height]) => {
    await page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
    await expect(() => page.setViewportSize({ width, height })).toPass();
  };
  const actions = [
    [90, () => player.press(pick(KEYS))],
    [45, async () => page.touchscreen.tap(...(await aim()))],
    [30, async () => page.mouse.click(...(await aim()))],
    [15, async () => page.mouse.dblclick(...(await aim()))],
    [8, () => goBack(player)],
    [4, () => page.evaluate(() => document.activeElement.blur())],
    [3, () => resize(pick(SIZES))],
    [1, reload],
  ].flatMap(([weight, act]) => Array(weight).fill(act));

  for (let step = 1; step <= STEPS; step++) {
    await pick(actions)();
    screens.add(await page.evaluate(async (ms) => {
      window.clockMs += ms;
      await new Promise(requestAnimationFrame);
      if (document.activeElement === document.body) dispatchEvent(new Event("focus"));
      return document.getElementById("title").textContent;
    }, pick([0, 16, 100, 240])));
    expect(player.errors, `step ${step}`).toEqual([]);
    if (step % STEPS_BETWEEN_CHECKS > 0) continue;
    await page.evaluate(() => document.getElementById("game").focus());
    await findTheWayOut(player);
    const kept = await page.evaluate(() => ({ ...localStorage }));
    for (const [name, text] of Object.entries(stored)) expect(kept[`clash-circuit/${name}`], `step ${step}`).toContain(text.replace(/]$/, ""));
    expect(kept["clash-circuit/settings.damaged.toml"]).toBeUndefined();
  }
  expect(screens.size, [...screens].join(", ")).toBeGreaterThan(12);
});
