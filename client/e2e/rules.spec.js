// The rules play the same as wasm in a browser as they do natively.

import { readdir, readFile } from "node:fs/promises";
import { expect, lab, replayLink, test } from "./harness.js";

const CORPORA = new URL("../../tools/corpus/", import.meta.url);
const NETWORK = new URL("../../networks/rules-3.network", import.meta.url).pathname;
const GOLDEN = new URL("../../shared/tests/replays/", import.meta.url).pathname;

for (const version of [1, 2, 3]) {
  test(`every tick of the corpus of rules ${version} is as it was recorded`, async ({ launch, serve }) => {
    const [host, player] = [await serve("--web", process.env.CLASH_CORPUS), await launch()];
    await player.page.goto(host.url);
    const checked = await player.page.evaluate(async (version) => {
      const module = await import("./game.js");
      await module.default({ module_or_path: "game_bg.wasm" });
      return module.check_corpus(version);
    }, version);
    const corpus = await readFile(new URL(`rules-${version}.jsonl`, CORPORA), "utf8");
    expect(checked).toBe(corpus.trim().split("\n").length);
  });
}

test("a seed gives a network the same match as wasm as it does natively", async ({ launch, serve }, info) => {
  const [host, player] = [await serve("--web", process.env.CLASH_CORPUS), await launch()];
  await player.page.goto(host.url);
  const [network, file] = [[...(await readFile(NETWORK))], info.outputPath("duel.clash")];
  for (const [p1, p2, seed] of [["knight", "mage", 1], ["ninja", "golem", 2], ["ranger", "monk", 3]]) {
    lab("spar", file, "--rules", "2", "--cpu", NETWORK, "--p1", p1, "--p2", p2, "--seed", `${seed}`);
    const { ticks, checksum } = lab("replay", file, "--json");
    const played = await player.page.evaluate(async ([network, ...match]) => {
      const module = await import("./game.js");
      await module.default({ module_or_path: "game_bg.wasm" });
      return module.spar(new Uint8Array(network), ...match);
    }, [network, p1, p2, seed]);
    expect(played).toBe(`${ticks} ${checksum}`);
  }
});

for (const name of await readdir(GOLDEN)) {
  test(`the golden replay ${name} ends in the game as it does in the lab`, async ({ launch, server }) => {
    const { checksum, ticks } = lab("replay", GOLDEN + name, "--json");
    const player = await (await launch()).open(await replayLink(server, GOLDEN + name));
    await player.click("PAUSE");
    const end = (await player.state()).texts.findLast(({ text }) => /^\d+:\d\d$/.test(text));
    await player.page.mouse.click(end.x + 4, end.y + 4);
    const { fight } = await player.until(({ screen }) => screen === "result");
    expect([fight.tick + 1, fight.checksum]).toEqual([ticks, checksum]);
  });
}

test("a review says what the lab says", async ({ launch, server }, info) => {
  const file = info.outputPath("duel.clash");
  lab("spar", file, "--seed", "1");
  const moment = lab("review", file, "--json").moments.find(({ side }) => side === "p1");
  const player = await (await (await launch()).takeClock()).open(await replayLink(server, file));
  await player.click("REVIEW");
  const { texts } = await player.sees("SHOW ME", "OPENINGS");
  expect(texts.some(({ text }) => text.includes("would have") && moment.advice.includes(text))).toBe(true);
});
