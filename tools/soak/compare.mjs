// Plays each replay of the soak as wasm, and fails if one ends otherwise than it did natively.
// Usage: node compare.mjs WASM_FOLDER REPLAYS_FILE

import { equal, ok } from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

const [folder, file] = process.argv.slice(2);
// Node.js 20 would take a .js file with no package.json beside it for CommonJS.
const bindings = await readFile(join(folder, "game.js"), "base64");
const game = await import(`data:text/javascript;base64,${bindings}`);
await game.default({ module_or_path: await readFile(join(folder, "game_bg.wasm")) });

const lines = (await readFile(file, "utf8")).split("\n").filter(Boolean);
ok(lines.length > 0, `${file} holds no replays`);
for (const [seed, replay, native] of lines.map((line) => line.split("\t"))) {
  const wasm = game.ending_of(replay);
  equal(wasm, native, `seed ${seed} ends natively as ${native}, and as wasm as ${wasm}`);
}
console.log(`${lines.length} replays end the same as wasm as they do natively.`);
