// Downloads and starts the game. No game logic belongs here.

import { watchActions } from "./actions.js";
import { showCrash } from "./browser.js";
import { connectControls, focusGame } from "./controls.js";
import { element, hasFailed, revealGame, showFailure, showProgress } from "./cover.js";
import { arrived, compiledGame } from "./download.js";
import { report } from "./events.js";
import { openFragment } from "./files.js";
import startGame, { inspect, screen_name as screenName } from "./game.js";
import { fetchTypeface, loadFirstLanguage, message } from "./language.js";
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
  if (screenName() !== "loading") {
    revealGame();
    fetchTypeface();
  } else if (!hasFailed()) requestAnimationFrame(revealOnceDrawn);
}

/** Tells loader.js that there is nothing left to wait for. */
function endDownload() {
  dispatchEvent(new Event("download-ended"));
}

/** @returns {Promise<WebAssembly.Module | undefined>} Nothing if it failed to arrive, in which case loader.js takes over. */
async function downloadGame() {
  arrived.then(endDownload);
  try {
    return await compiledGame(showProgress);
  } catch (error) {
    dispatchEvent(new CustomEvent("download-failed", { detail: String(error) }));
    return undefined;
  }
}

async function start() {
  const language = loadFirstLanguage();
  if (typeof WebAssembly !== "object" || !hasWebGl2()) {
    endDownload();
    await language;
    showFailure(message("page-unsupported"));
    return;
  }
  watchForCrashes();
  // The first frame already moves the focus to a control.
  connectControls();
  try {
    prepareRenderer();
    const [wasm] = await Promise.all([downloadGame(), loadSite(), language]);
    if (!wasm) return;
    // Until now a link's replay or key has stayed in the address, so that a reload would keep it.
    openFragment();
    await startGame({ module_or_path: wasm });
  } catch (error) {
    endDownload();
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
