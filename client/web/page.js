// Downloads and starts the game. No game logic belongs here.

import { watchActions } from "./actions.js";
import { showCrash } from "./browser.js";
import { connectControls, focusGame } from "./controls.js";
import { element, hasFailed, revealGame, showFailure, showProgress } from "./cover.js";
import { compiledGame } from "./download.js";
import { report } from "./events.js";
import startGame, { inspect, screen_name as screenName } from "./game.js";
import { loadFirstLanguage, message } from "./language.js";
import { readPointers } from "./pointers.js";
import { hasWebGl2, prepareRenderer } from "./renderer.js";
import { loadSite } from "./site.js";
import { stayCurrent } from "./updates.js";

/** Keys that the game uses, and that would otherwise scroll the page or move the focus off it. */
const CLAIMED_KEYS = /^(Arrow|Page|Home$|End$|Space$|Tab$|Slash$|Quote$|Backspace$)/;

const canvas = element("game");
let started = false;

window.clash = () => {
  if (!started) return { screen: "loading", texts: [], fight: null, net: null, heights_px: null };
  // The canvas keeps clear of a phone's notch and corners.
  const [state, { left, top }] = [JSON.parse(inspect()), canvas.getBoundingClientRect()];
  for (const box of state.texts.flatMap((/** @type {{ ink: unknown }} */ text) => [text, text.ink])) Object.assign(box, { x: box.x + left, y: box.y + top });
  return state;
};

function keepInputOnTheGame() {
  canvas.addEventListener("keydown", (event) => {
    report({ kind: "key" });
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!isShortcut && CLAIMED_KEYS.test(event.code)) event.preventDefault();
  });
  watchActions();
  readPointers();
  window.addEventListener("focus", () => document.activeElement === document.body && focusGame());
  focusGame();
}

function watchForCrashes() {
  window.addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) showCrash(String(event.error));
  });
}

function revealOnceDrawn() {
  if (screenName() !== "loading") revealGame();
  else if (!hasFailed()) requestAnimationFrame(revealOnceDrawn);
}

async function start() {
  const language = loadFirstLanguage();
  if (typeof WebAssembly !== "object" || !hasWebGl2()) {
    await language;
    showFailure(message("page-unsupported"));
    return;
  }
  watchForCrashes();
  // The first frame already moves the focus to a control.
  connectControls();
  try {
    prepareRenderer();
    const [wasm] = await Promise.all([compiledGame(showProgress), loadSite(), language]);
    await startGame({ module_or_path: wasm });
  } catch (error) {
    await language;
    showFailure(message("page-not-loaded"), String(error));
    return;
  }
  started = true;
  keepInputOnTheGame();
  revealOnceDrawn();
  await stayCurrent(screenName);
}

await start();
