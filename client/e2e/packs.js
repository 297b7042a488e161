// Making a player-made fighter, and giving it to the game.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

export const edit = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

/** The Knight's folder, under another name. */
export function makePack(folder, name) {
  execFileSync(process.env.CLASH_LAB, ["export", "knight", folder]);
  edit(`${folder}/fighter.toml`, 'name = "Knight"', `name = "${name}"`);
  return folder;
}

/** Drags real files or folders onto the page. */
export async function drop(player, ...files) {
  const session = await player.page.context().newCDPSession(player.page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data: { items: [], files, dragOperationsMask: 1 } });
  }
}
