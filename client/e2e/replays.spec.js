// Replays as files, links and clips.

import { readdir, readFile } from "node:fs/promises";
import { expect, lab, replayLink, test } from "./harness.js";

const GOLDEN = new URL("../../shared/tests/replays/duel.clash", import.meta.url).pathname;

test("a replay is downloaded as a file that the lab reads, and copied as a link", async ({ launch, server }) => {
  const link = await replayLink(server, GOLDEN);
  const player = await (await (await launch({ permissions: ["clipboard-read"] })).takeClock()).open(link);
  expect(lab("replay", await player.download(() => player.click("SAVE FILE")), "--json")).toEqual(lab("replay", GOLDEN, "--json"));
  expect(await player.copyLink()).toBe(link);
});

test("the finish is saved as a clip, which decodes to moving pictures and sound", async ({ launch, server }) => {
  const player = await (await launch({ paints: true })).open(await replayLink(server, GOLDEN));
  // Sounds are synthesised a little in each of the first frames, however slowly those come.
  await player.frames(120);
  const record = () => Promise.all([player.click("SAVE CLIP"), player.page.getByText("Recording the clip…").waitFor()]);
  const clip = await readFile(await player.download(record));
  const decoded = await player.page.evaluate(async (base64) => {
    const file = await (await fetch(`data:video/mp4;base64,${base64}`)).blob();
    const sound = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(await file.arrayBuffer());
    const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(file), muted: true });
    const [canvas, pictures] = [new OffscreenCanvas(8, 8).getContext("2d"), new Set()];
    video.ontimeupdate = () => (canvas.drawImage(video, 0, 0, 8, 8), pictures.add(String(canvas.getImageData(0, 0, 8, 8).data)));
    await new Promise((ended, failed) => ((video.onended = ended), video.play().catch(failed)));
    const peak = sound.getChannelData(0).reduce((peak, sample) => Math.max(peak, sample));
    return { width: video.videoWidth, pictures: pictures.size, seconds: sound.duration, peak };
  }, clip.toString("base64"));
  expect(decoded.width).toBe(480);
  expect(decoded.pictures).toBeGreaterThan(4);
  expect(decoded.seconds).toBeGreaterThan(2);
  expect(decoded.peak).toBeGreaterThan(0.05);
});

test("a file is opened, and one that is cut short, altered, huge or newer is refused", async ({ launch, server }) => {
  const [player, whole] = [await launch(), await readFile(GOLDEN)];
  await player.open((await replayLink(server, GOLDEN)).slice(0, -50));
  await player.sees("This replay is cut short: part of it is missing.");
  for (const [buffer, text] of [
    [whole.map((byte, place) => byte ^ (place === 99)), "This replay has been altered or damaged."],
    [Buffer.alloc(5_000_000), "This is larger than any replay, which is at most 512 KiB."],
    [Buffer.from("CLSH\x09 and so on"), "This replay is from a newer version of the game. Update to play it."],
    [whole, "Replay"],
  ]) {
    const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.click("OPEN A FILE")]);
    await chooser.setFiles({ name: "match.clash", mimeType: "application/octet-stream", buffer });
    await player.sees(text);
  }
});

test("full storage loses nothing that was kept, and says so", async ({ launch, server }) => {
  const player = await (await (await launch()).takeClock()).open(server.url);
  const kept = `${(await readFile(GOLDEN)).toString("base64url")}\nQ0xTSAlmcm9tIHRoZSBmdXR1cmU\n`;
  await player.page.evaluate((kept) => {
    localStorage.setItem("clash-circuit/replays.txt", kept);
    for (let size = 1 << 22, count = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler ${count++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  }, kept);
  await (await player.open(server.url)).click("START FIGHT");
  await player.rush(({ screen }) => screen === "result");
  await player.press("KeyP");
  await player.click("QUIT TO MENU", "REPLAYS");
  await player.sees("KNIGHT  vs  NINJA", "MAGE  vs  KNIGHT", "UNREADABLE", "Storage is full or blocked, so the newest last only until you leave. Save them as files.");
  expect(await player.page.evaluate(() => localStorage.getItem("clash-circuit/replays.txt"))).toBe(kept);
});

test("the replay of a lagged online match ends on its checksum, for the desktop and the browser", async ({ launch, startDesktop, server }, info) => {
  const [link, folder] = [`${server.url}?room=test`, info.outputPath("replays")];
  const desktop = await startDesktop(link, `--cpu hard --rounds 1 --hp 50 --lag 75 --jitter 15 --loss 5 --save-replays ${folder}`);
  const player = await (await launch()).open(link);
  await player.sees("BOT Hard CPU IS SET");
  await player.click("READY");
  await player.until(({ screen }) => screen === "fight");
  await player.brawl(1, ({ screen }) => screen === "result");
  const [{ checksum, ticks, rollback_max }] = await desktop.done;
  expect(rollback_max).toBeGreaterThan(0);

  await (await player.open(server.url)).click("REPLAYS", "BOT Hard CPU (KNIGHT)  vs  KNIGHT");
  for (const file of [`${folder}/${await readdir(folder)}`, await player.download(() => player.click("SAVE FILE"))]) {
    expect(lab("replay", file, "--json")).toMatchObject({ checksum, ticks, online: true });
  }
});
