// The workshop, by pointer and by keys.

import axe from "axe-core";
import { expect, test } from "./harness.js";
import { drop, edit, makePack } from "./packs.js";

const LAPTOP = { viewport: { width: 1180, height: 640 }, permissions: ["clipboard-read", "clipboard-write"] };

/** Opens the workshop from the menu, on a copy of a fighter. */
async function openBench(player, url, fighter) {
  const { page } = await player.open(url);
  await player.click("WORKSHOP");
  const root = page.locator("#workshop");
  const grip = (key) => root.locator(`[data-key="${key}"]`);
  const press = async (...labels) => {
    for (const name of labels) await root.getByRole("button", { name, exact: true }).first().click();
  };
  const drag = async (key, right, up = 0) => {
    const middle = () => grip(key).evaluate((it) => it.isConnected && it.getBoundingClientRect().toJSON());
    await player.frames(4);
    const { x, y, width, height } = await middle();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + right, y + height / 2 - up, { steps: 3 });
    await page.mouse.up();
  };
  await press(fighter);
  await expect(grip("near_hand")).toBeVisible();
  return { page, root, grip, press, drag, figure: (name) => root.locator(`[data-figure="${name}"]`) };
}

const storedPacks = (page) => page.evaluate(() => localStorage.getItem("clash-circuit/fighters.txt")?.trim().split("\n") ?? []);

test("by pointer alone a fighter is made, checked, shared, and played online from a second profile", async ({ launch, server }) => {
  const maker = await launch(LAPTOP);
  const { page, root, grip, press, drag, figure } = await openBench(maker, server.url, "Mage");
  await root.getByLabel("The fighter’s name").fill("Vixen");
  await press("LOOKS", "Fox", "Scythe", "Tail", "MOVES");

  await grip("kick").click();
  await expect(root.locator(".figures")).toHaveAttribute("aria-busy", "false");
  const [startup, onBlock] = [Number(await figure("ui-startup").textContent()), await figure("on_block").textContent()];
  await drag("startup", 40);
  await expect.poll(async () => Number(await figure("ui-startup").textContent())).toBeGreaterThan(startup);
  await drag("recovery", 50);
  await expect.poll(async () => parseInt(await figure("on_block").textContent())).toBeLessThan(parseInt(onBlock));
  await drag("hitboxes 0 range_px", 80);

  await root.getByLabel("Borrow a move from…").selectOption({ label: "Knight" });
  await root.getByRole("button", { name: /^Parry/ }).click();
  await expect(grip("riposte")).toBeVisible();
  await expect(root.locator(".notice")).toHaveText("It took the place of: Rune Trap");
  await grip("special").click();
  await press("DRAW ITS PROJECTILE", "+ Triangle", "Larger");
  await drag("point 1", 30);

  await press("CHECK");
  await expect(root.locator(".finding").last()).toContainText("does not end where its hitbox does");
  await expect(root.getByText("In all")).toBeVisible();
  await press("WATCH");
  await maker.sees("PAUSE");
  await press("‹ WORKSHOP", "SHOW THE NUMBER");
  await expect(root.locator(".pointed")).toContainText("Range");

  await press("SHARE", "COPY LINK");
  await maker.click("MAKE A SHORT LINK");
  await maker.sees("COPY LINK");
  const link = await maker.copyLink();
  expect([link.length < 100, await storedPacks(page)]).toEqual([true, [expect.any(String)]]);

  const friend = await (await launch({ permissions: LAPTOP.permissions })).open(link);
  await friend.click("KEEP", "ONLINE", "START FIGHT");
  await page.goto("about:blank");
  await maker.open(await friend.copyLink());
  await maker.until(({ net }) => net?.seat === 1);
  for (const player of [friend, maker]) await player.until(({ texts }) => texts.filter(({ text }) => text.includes("VIXEN")).length > 1);
  for (const player of [friend, maker]) await player.click("READY");
  const { fight } = await maker.until(({ fight }) => fight?.tick > 240);
  expect(fight.fighters.map(({ fighter }) => fighter)).toEqual([expect.stringMatching(/^pack_/), fight.fighters[0].fighter]);
});

test("it is downloaded only when opened, and TRY comes back to the same move and tick", async ({ launch, server }) => {
  const [player, fetched] = [await launch(LAPTOP), []];
  player.page.context().on("request", (request) => request.url().includes("/workshop-") && fetched.push(request.url()));
  await (await player.open(server.url)).sees("WORKSHOP");
  expect(await (await fetch(`${server.url}worker.js`)).text()).not.toContain('"workshop-');
  expect(fetched).toEqual([]);

  const { page, root, grip, press } = await openBench(player, server.url, "Knight");
  expect([(await player.state()).screen, fetched.length > 0, await storedPacks(page)]).toEqual(["workshop", true, []]);
  await grip("kick").click();
  await grip("follow_through").click();
  const playhead = await root.locator(".playhead").getAttribute("x");
  for (const [button, text] of [["TRY", "TRAINING DUMMY"], ["VS CPU", "KNIGHT*"]]) {
    await press(button);
    await player.sees(text);
    const { x } = (await player.state()).fight.fighters[0];
    await player.keys.down("KeyD");
    await player.until(({ fight }, x) => fight.fighters[0].x > x, x);
    await player.keys.up("KeyD");
    if (button === "VS CPU") await player.press("Escape").then(() => player.sees("PAUSED"));
    await press("‹ WORKSHOP");
    await expect(grip("kick")).toHaveAttribute("aria-pressed", "true");
    await expect(root.locator(".playhead")).toHaveAttribute("x", playhead);
  }
  await page.goBack();
  await player.until(({ screen }) => screen === "menu");
});

test("a draft that is edited by keys is undone, keeps its trials, and survives a reload and a second tab", async ({ launch, server }) => {
  const player = await launch();
  player.watch(await (await player.browser.newContext(LAPTOP)).newPage());
  const { page, root, grip, press } = await openBench(player, server.url, "Knight");
  const showHip = () => press("This pose, in numbers").then(() => grip("look.moves.punch.contact.hip").click());
  await showHip();
  const hip = (tab) => tab.locator('[data-key="look.moves.punch.contact.hip.0"]');
  const before = Number(await hip(page).inputValue());
  await grip("hip").focus();
  for (const moved of [1, 2, 3]) {
    await page.keyboard.press("ArrowRight");
    await expect(hip(page)).toHaveValue(String(before + moved));
  }
  await page.keyboard.press("Control+z");
  await expect(hip(page)).toHaveValue(String(before + 2));
  await player.frames(4);

  const settings = (tab) => tab.evaluate(() => localStorage.getItem("clash-circuit/settings.toml"));
  const idIn = (text) => text.match(/^fighter = "(pack_\w+)"/m)[1];
  const id = idIn(await settings(page));
  await page.evaluate((id) => (localStorage["clash-circuit/settings.toml"] = `fighter = "${id}"\ncompleted = ["${id}/true_full_chain"]`), id);
  await page.reload();
  await showHip();
  await expect(hip(page)).toHaveValue(String(before + 2));

  const second = await page.context().newPage();
  await second.goto(`${server.url}#workshop`);
  await second.getByLabel("The fighter’s name").fill("Twin");
  await second.keyboard.press("Enter");
  await expect.poll(async () => idIn(await settings(second))).not.toBe(id);
  expect(await settings(second)).toContain(`completed = ["${idIn(await settings(second))}/true_full_chain"]`);
  await second.close();
  await expect(root.getByLabel("The fighter’s name")).toHaveValue("Twin");
  expect(await storedPacks(page)).toHaveLength(1);

  await press("TRY");
  await player.sees("TWIN*");
  const third = await page.context().newPage();
  await third.goto(`${server.url}#workshop`);
  await third.getByLabel("The fighter’s name").fill("Triplet");
  await third.keyboard.press("Enter");
  await player.sees("TRIPLET*", "TRAINING DUMMY");
});

test("every field that a fighter lacks can be added or is refused with a reason, and axe-core finds nothing serious", async ({ launch, server }) => {
  const { page, root, press } = await openBench(await launch(LAPTOP), server.url, "Monk");
  await page.evaluate(axe.source);
  const refused = [];
  for (const tab of ["MOVES", "POSES", "LOOKS", "FIGHTER"]) {
    await press(tab);
    const { violations } = await page.evaluate(() => window.axe.run("#workshop", { preload: false }));
    expect(violations.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    refused.push(...await root.evaluate(async (root) => {
      const [tried, refused] = [new Set(), []];
      const next = () => [...root.querySelectorAll('aside :is([aria-expanded="false"], .add)')].find(({ dataset }) => !tried.has(dataset.key) && !/\.[1-9]/.test(dataset.key));
      for (let button; (button = next()); ) {
        tried.add(button.dataset.key);
        button.click();
        await new Promise((resolve) => setTimeout(resolve));
        const notice = root.querySelector(".notice").textContent;
        if (notice && button.matches(".add")) refused.push(`${button.dataset.key}: ${notice}`);
      }
      return refused;
    }));
  }
  expect(refused).toEqual([expect.stringMatching(/finisher: So that it cannot flash/)]);
});

test("a finger drags a joint on a phone that is held sideways", async ({ launch, server }) => {
  const player = await launch({ viewport: { width: 844, height: 390 }, hasTouch: true });
  const { page, root, grip } = await openBench(player, server.url, "Golem");
  await player.frames(4);
  const { x, y, width } = await grip("far_foot").boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [type, up] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 40], ["touchEnd"]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [{ x: x + width / 2, y: y + width / 2 - up }] });
  }
  await expect(root.getByLabel("Undo")).toBeEnabled();
  await expect.poll(async () => Math.abs(y - 40 - (await grip("far_foot").boundingBox())?.y)).toBeLessThan(3);
  expect(await root.locator("header").evaluate((header) => header.scrollWidth <= header.clientWidth)).toBe(true);
});

test("an impatient maker loses no typed number, no drag past a limit and no history", async ({ launch, server }) => {
  const { page, root, grip, press, drag, figure } = await openBench(await launch(LAPTOP), server.url, "Mage");
  await root.getByLabel("Damage", { exact: true }).fill("20");
  await press("Damage +", "Damage +");
  await expect(figure("damage")).toHaveText("22");
  const { x } = await grip("hip").boundingBox();
  await drag("hip", -1500);
  await expect.poll(async () => (await grip("hip").boundingBox())?.x).toBeLessThan(x - 100);
  await press("SHARE");
  await page.keyboard.press("Escape");
  await expect(root.locator(".menu")).toBeHidden();
  await page.keyboard.press("Escape");
  await root.locator('.cards [data-key^="pack_"]').click();
  await expect(root.getByLabel("Undo")).toBeEnabled();
});

test("an edit by hand shows in the open workshop, as a step that can be undone", async ({ launch, server }, info) => {
  const [player, folder] = [await launch(LAPTOP), makePack(info.outputPath("squire"), "Squire")];
  const { page, press, figure } = await openBench(player, server.url, "Knight");
  await drop(player, folder);
  await press("All fighters", "Squire*", "Damage +");
  await expect(figure("damage")).toHaveText("9");
  await player.frames(4);
  edit(`${folder}/fighter.toml`, "damage = 8,", "damage = 19,");
  await expect(figure("damage")).toHaveText("19");
  await press("Undo");
  await expect(figure("damage")).toHaveText("9");
  expect(await storedPacks(page)).toHaveLength(1);
});
