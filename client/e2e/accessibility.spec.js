// The menus as assistive technology meets them.

import axe from "axe-core";
import { expect, test } from "./harness.js";
import { tour } from "./tour.js";

/** From the next load, keeps every line that reaches the live region. The result waits for one that holds `words`. */
async function listen(page) {
  await page.addInitScript(() => {
    window.spoken = [];
    const keep = ({ target, addedNodes }) => target.ariaLive && window.spoken.push(...[...addedNodes].map((node) => node.textContent));
    new MutationObserver((changes) => changes.forEach(keep)).observe(document, { childList: true, subtree: true });
  });
  return (words) => page.waitForFunction((words) => window.spoken.some((line) => line.includes(words)), words);
}

test("axe-core finds nothing serious on any screen, and each has named controls", async ({ launch, server }) => {
  const player = await (await (await (await launch()).takeClock()).loadDice()).open(server.url);
  await player.page.evaluate(axe.source);
  await tour(player, async (name) => {
    const { violations } = await player.page.evaluate(() => window.axe.run({ preload: false }));
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), name).toEqual([]);
    expect.soft(await player.page.getByRole("button", { name: /\w/ }).count(), name).toBeGreaterThan(0);
  });
});

test("by roles and labels alone: options, a fight, its announced result, and back", async ({ launch, server }) => {
  const player = await (await (await launch()).takeClock()).prefer({ two_people: true, round_seconds: 1, touch_always: true });
  const hears = await listen(player.page);
  const { page } = await player.open(server.url);
  const control = (role, name) => page.getByRole(role, { name, exact: true });
  // A screen reader clicks the element, and moves no pointer.
  const use = (name, role = "button") => control(role, name).dispatchEvent("click");

  await expect(control("button", "START FIGHT")).toBeFocused();
  await use("NINJA");
  await expect(control("button", "NINJA")).toHaveAttribute("aria-pressed", "true");
  await control("button", "OPTIONS").press("Enter");
  await expect(page.getByRole("heading")).toHaveText("VERSUS OPTIONS");
  await expect(control("slider", "Opponent")).toBeFocused();
  await control("slider", "CPU level").press("ArrowRight");
  await expect(control("slider", "CPU level")).toHaveAttribute("aria-valuetext", "EASY");
  await player.press("ArrowDown");
  await expect(control("slider", "Rounds")).toBeFocused();
  await use("BACK");

  await control("button", "SETTINGS").click();
  await use("CONTROLS");
  await use("Rumble", "switch");
  await expect(control("switch", "Rumble")).not.toBeChecked();
  await use("BACK");

  await use("START FIGHT");
  await expect(page.getByRole("application")).toBeFocused();
  await hears("NINJA, PLAYER 1");
  await use("SKIP");
  await hears("FIGHT!");
  await use("JUMP");
  await player.advance(8);
  expect((await player.state()).fight.fighters[0].y).toBeGreaterThan(0);
  await player.advance(420, 28);
  await hears("DRAW");
  await use("MENU");
  await expect(control("button", "RESUME")).toBeFocused();
  await use("QUIT TO MENU");
  await expect(page.getByRole("heading")).toHaveText("CLASH CIRCUIT");
});

test("a notice is announced", async ({ launch, server }) => {
  const player = await launch();
  const hears = await listen(player.page);
  await player.open(`${server.url}?room=<b>`);
  await hears("The link is damaged");
});
