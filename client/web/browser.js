// What the game asks of the browser. client/src/platform/browser is the other side.

import { element, showFailure } from "./cover.js";

const STORAGE_PREFIX = "clash-circuit/";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const coarsePointer = matchMedia("(pointer: coarse)");

let canvasBox = element("game").getBoundingClientRect();
new ResizeObserver(([{ target }]) => (canvasBox = target.getBoundingClientRect())).observe(element("game"));

export function canvasWidth() {
  return canvasBox.width;
}

export function canvasHeight() {
  return canvasBox.height;
}

export function pageAddress() {
  return location.href;
}

/**
 * @param {string} name
 * @returns {string | undefined} Nothing if it was never stored, or if storage is blocked.
 */
export function readStored(name) {
  try {
    return localStorage.getItem(STORAGE_PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {boolean} False if storage is blocked or full.
 */
export function writeStored(name, text) {
  try {
    localStorage.setItem(STORAGE_PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}

export function secondsSince1970() {
  return BigInt(Math.floor(Date.now() / 1000));
}

export function unguessableBits() {
  return crypto.getRandomValues(new BigUint64Array(1))[0];
}

export function prefersReducedMotion() {
  return reducedMotion.matches;
}

export function hasTouchScreen() {
  return coarsePointer.matches;
}

/** @param {string} cause */
export function showCrash(cause) {
  console.error(cause);
  showFailure("Sorry, the game has crashed. Reload the page to play again.", cause);
}

/** @type {Map<string, string>} */
let layout = new Map();
// Only some browsers tell the keyboard's layout, and only over HTTPS.
Reflect.get(navigator, "keyboard")
  ?.getLayoutMap?.()
  .then((/** @type {Map<string, string>} */ map) => (layout = map))
  .catch(() => {});

/** @param {string} code */
export function characterOnKey(code) {
  return layout.get(code)?.match(/^.$/u)?.[0];
}

/** It is still true when the canvas has lost the focus to the text field. */
export function hasFocus() {
  return document.hasFocus();
}

export function isFullScreen() {
  return document.fullscreenEnabled ? document.fullscreenElement !== null : undefined;
}

/** @param {boolean} wanted */
export function setFullScreen(wanted) {
  (wanted ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen()).catch(() => {});
}
