// What a fight night asks of the page: showing others' names, and a QR code.

import jsQR from "jsqr";
import { expect, test } from "./harness.js";
import { Visitor } from "./visitor.js";

const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 0.5, hasTouch: true, isMobile: true };
const MARKUP = "<img src=x>{$a}";
const linkOn = (server) => `${server.url}?room=night`;

async function enter(launch, link, online_name, options) {
  const player = await (await (await launch(options)).prefer({ online_name })).open(link);
  await player.until(({ net }) => net?.roster.host);
  return player;
}

test("a name that looks like markup stays text", async ({ launch, server }) => {
  const host = await enter(launch, linkOn(server), "Ann");
  await Visitor.enter(linkOn(server), MARKUP, { intent: "Queue" });
  await expect(host.page.getByText(`${MARKUP} IS CHOOSING`).first()).toBeAttached();
  await host.click("FIGHT NIGHT");
  await expect(host.page.getByRole("button", { name: MARKUP })).toBeAttached();
  expect(await host.page.locator("img[src=x]").count()).toBe(0);
});

test("a link moves a player to another device, with their seat", async ({ launch, server }) => {
  const old = await enter(launch, linkOn(server), "Zoë", { viewport: { width: 900, height: 500 } });
  const { id } = (await old.state()).net;
  await old.click("FIGHT NIGHT", "ROOM", "PLAY ON ANOTHER DEVICE");
  await old.sees("COPY LINK");
  const link = jsQR(await old.pixels(), 900, 500).data;

  const phone = await (await launch(PHONE)).open(link);
  await phone.click("MOVE HERE");
  await phone.until(({ net }, id) => net?.id === id && net.seat === 0, id);
  await phone.sees("Zoë", "READY");
  expect(phone.page.url()).not.toContain("#");
  await old.sees("Your seat was taken over from another tab.");
  await phone.reload();
  await phone.until(({ net }, id) => net?.id === id, id);
});
