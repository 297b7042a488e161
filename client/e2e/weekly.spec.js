// A club's two nights with real clients and a stream, and what a server keeps outside its rooms.

import { execFileSync } from "node:child_process";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { test } from "./daemons.js";
import { expect, replayLink } from "./harness.js";
import { Visitor } from "./visitor.js";

const NAMES = ["Ann", "Bo", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Troll", "Late"];
const FLAGS = "--tournament single --entrants 32 --cpu normal";
const hasResults = (count) => ({ Record }) => Record.tournament?.results.length >= count;

/** Starts a server whose clock is a week ahead. */
async function nextWeek(start) {
  const library = String(execFileSync("faketime", ["-m", "-f", "+7d", "printenv", "LD_PRELOAD"])).trim();
  const faked = { LD_PRELOAD: library, FAKETIME: "+7d", FAKETIME_DONT_FAKE_MONOTONIC: "1" };
  Object.assign(process.env, faked);
  return start().finally(() => Object.keys(faked).forEach((name) => delete process.env[name]));
}

test("twelve play two nights a week apart, while a stream follows from the first match to each podium", { tag: "@serial" }, async ({ launch, serve, startDesktop }) => {
  test.setTimeout(480_000);
  let server = await serve();
  const [link, again] = [`${server.url}?room=club`, () => serve("--listen", new URL(server.url).host)];
  const join = (name) => startDesktop(link, `${FLAGS} --name ${name} --key ${name}`);
  let owner = await Visitor.enter(link, "Owner");
  const command = (order) => owner.say({ Host: order });
  const idOf = async (name) => (await owner.until(({ Roster }) => Roster.people.some((it) => it.name === name))).Roster.people.find((it) => it.name === name).id;
  owner.say({ Options: { rounds_to_win: 1, hp: 25 } });
  command({ Rules: { tables: 3 } });
  command({ Stream: true });
  await owner.until(({ Record }) => Record.stream);
  const stream = await launch();
  stream.excused = /WebSocket/;
  await stream.open(`${server.url}?stream=${owner.Record.stream}`);

  async function playNight(names, meanwhile) {
    const nights = owner.Record.nights.length;
    for (const name of names) await join(name).then(() => idOf(name));
    command({ StartTournament: "SingleElimination" });
    await owner.until(({ Record }) => Record.tournament?.results.length === 0);
    await stream.until(({ fight, texts }) => fight && texts.some(({ text }) => text === "ROUND 1"));
    await meanwhile();
    const [{ champion }] = (await owner.until(({ Record }) => Record.nights.length > nights)).Record.nights;
    await stream.sees(`BOT ${champion.name} IS THE CHAMPION`);
    return champion.name;
  }

  const first = await playNight(NAMES.slice(0, -1), async () => {
    await join("Late");
    command({ Enter: { player: await idOf("Late"), is_in: true } });
    command({ Remove: await idOf("Troll") });
    await owner.until(({ Record }) => Record.tournament.withdrawn.length === 1 && Record.tournament.entrants.length === 12);
    await owner.until(hasResults(6));
    await server.stop();
    server = await again();
    owner = await Visitor.enter(link, "Owner");
  });
  await owner.until(({ Roster }) => Roster.people.filter(({ away }) => !away).length === 1);
  await server.stop();
  server = await nextWeek(again);
  owner = await Visitor.enter(link, "Owner");
  const second = await playNight(NAMES, () => {});

  const { nights } = (await Visitor.enter(link, "Visitor")).Record;
  expect(nights.map(({ champion, entrants }) => [champion.name, entrants])).toEqual([[second, 12], [first, 12]]);
  expect(Math.round((nights[0].ended_at - nights[1].ended_at) / 86_400)).toBe(7);
  expect(JSON.stringify(await stream.state()) + stream.page.url()).not.toMatch(/club/i);
});

test("PostgreSQL keeps a posted run and a short link, and its backup works as an SQLite server's database", { tag: "@serial" }, async ({ launch, postgres, serve }, info) => {
  const server = await serve("--database", postgres.url);
  const operate = (...args) => execFileSync(process.env.CLASH_SERVER, [...args, "--database", postgres.url]);
  const owner = await Visitor.enter(`${server.url}?room=club`, "Ann");
  owner.say({ Host: { Lock: true } });
  const player = await (await launch({ permissions: ["clipboard-read"] })).takeClock();
  await player.prefer({ online_name: "Zed" });
  await (await player.open(server.url)).click("DAILY", "START FIGHT", "START THE RUN");
  await player.until(({ screen }) => screen === "fight");
  await player.rush(({ fight }) => fight.rooftop.score > 0);
  await player.advanceUntil("THIS RUN");
  await player.advance(84, 28);
  const link = await player.copyLink();
  const { Short } = await Visitor.ask(server.url, { Shorten: { link } });
  await player.reload();
  await player.click("DAILY", "START FIGHT", "TOP 20", `POST ${link.match(/score=(\d+)/)[1]}`);
  await player.sees("1   Zed");

  await mkdir(info.outputPath("copy"), { recursive: true });
  operate("backup", info.outputPath("copy/rooms.sqlite"));
  operate("remove-name", "zed");
  operate("remove-link", Short.id);
  const day = Number(link.match(/daily=(\d+)/)[1]);
  expect(await Visitor.ask(server.url, { Board: { day } })).toEqual({ Board: [] });
  expect(await Visitor.ask(server.url, { Lengthen: Short })).toEqual({ Declined: "Gone" });

  const copy = await serve("--data", info.outputPath("copy"));
  expect((await Visitor.enter(`${copy.url}?room=club`, "Ann")).Roster.is_locked).toBe(true);
  expect((await Visitor.ask(copy.url, { Board: { day } })).Board).toMatchObject([{ name: "Zed" }]);
  await (await player.open(`${copy.url}?s=${Short.id}`)).sees("SCORE TO BEAT");
});

test("with no server the game plays in another site's iframe, and its links point to the page that site.json names", async ({ launch, serve }, info) => {
  await cp(process.env.CLASH_WEB, info.outputPath("web"), { recursive: true });
  await writeFile(info.outputPath("web/site.json"), JSON.stringify({ server: false, page: "https://me.example/clash" }));
  const files = await serve("--web", info.outputPath("web"));
  await mkdir(info.outputPath("portal"));
  const iframe = `<iframe src="${files.url}index.html" sandbox="allow-scripts allow-same-origin" allow="clipboard-write" width=480 height=270 frameborder=0></iframe>`;
  await writeFile(info.outputPath("portal/index.html"), `<link rel=icon href=data:,><body style=margin:0>${iframe}`);
  const portal = await serve("--web", info.outputPath("portal"));

  const player = await launch({ permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = player;
  // A portal does not let its frames keep the screen awake, and Chromium logs the refusal.
  player.excused = /screen-wake-lock/;
  page.on("websocket", (socket) => player.errors.push(`a socket to ${socket.url()}`));
  await page.goto(portal.url.replace("127.0.0.1", "localhost"));
  const frame = page.frames()[1];
  const state = () => frame.evaluate(() => window.clash?.() ?? { texts: [] });
  const find = async (label) => (await state()).texts.findLast(({ text }) => text === label);
  const click = async (label) => {
    await expect.poll(() => find(label), { timeout: 90_000 }).toBeTruthy();
    await expect(async () => {
      const place = await find(label);
      if (place) await page.mouse.click(place.x + place.width / 2, place.y + place.height / 2);
      await expect.poll(() => find(label), { timeout: 1000 }).toBeFalsy();
    }).toPass();
  };
  await expect.poll(() => find("VERSUS"), { timeout: 90_000 }).toBeTruthy();
  expect([await find("ONLINE"), await find("QUICK MATCH")]).toEqual([undefined, undefined]);
  await click("START FIGHT");
  await page.keyboard.down("KeyA");
  await expect.poll(async () => (await state()).fight?.fighters[0].x, { timeout: 90_000 }).toBeLessThan(200);

  await (await player.open(await replayLink(files, new URL("fights/classic-duel.clash", import.meta.url)))).sees("COPY LINK");
  expect(await player.copyLink()).toMatch(/^https:\/\/me\.example\/clash#replay=/);
});
