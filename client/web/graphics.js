// A browser may take the WebGL context away, as a phone does when it is short of memory, and give it back.

import { element, revealGame, showInterruption } from "./cover.js";
import { message } from "./language.js";

const canvas = element("game");
let [generation, isLost] = [0, false];

canvas.addEventListener("webglcontextlost", (event) => {
  // Unless this is cancelled, the browser never restores it.
  event.preventDefault();
  isLost = true;
  // An offline fight pauses when it loses the focus, and should not go on unseen.
  canvas.dispatchEvent(new FocusEvent("blur"));
  showInterruption(message("page-graphics-lost"));
});
canvas.addEventListener("webglcontextrestored", () => {
  [generation, isLost] = [generation + 1, false];
  canvas.dispatchEvent(new FocusEvent("focus"));
  revealGame();
});

export function graphicsGeneration() {
  return isLost ? undefined : generation;
}
