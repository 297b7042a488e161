// Presses that fall within one of the page's frames.

import { expect, test } from "./harness.js";

test("a key and a click within one frame are heard in the order that they came", async ({ launch, server }) => {
  const player = await (await launch()).open(server.url);
  await player.click("OPTIONS");
  const { x: clientX, y: clientY } = await player.find("BACK");
  await player.page.evaluate((at) => {
    for (const type of ["keydown", "keyup"]) document.activeElement.dispatchEvent(new KeyboardEvent(type, { code: "Enter", key: "Enter", bubbles: true }));
    for (const type of ["pointerdown", "pointerup"]) document.getElementById("game").dispatchEvent(new PointerEvent(type, { ...at, pointerType: "mouse" }));
  }, { clientX, clientY });
  await player.frames(8);
  expect((await player.state()).screen, "Enter would have started a fight from the menu").toBe("menu");
});

test("a click counts when the mouse reaches its button and goes down within one frame", async ({ player }) => {
  const { x: clientX, y: clientY } = await player.find("ABOUT");
  await player.page.evaluate(async (place) => {
    const send = (target, type) => target.dispatchEvent(new PointerEvent(type, { ...place, bubbles: true, pointerType: "mouse" }));
    const button = document.elementFromPoint(place.clientX, place.clientY);
    send(document.getElementById("game"), "pointerout");
    send(button, "pointerdown");
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    send(button, "pointerup");
  }, { clientX, clientY });
  await player.until(({ screen }) => screen === "about");
});
