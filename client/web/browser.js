// What the game asks of the browser. client/src/platform/browser is the other side.

import { element, showFailure } from "./cover.js";
import { message } from "./language.js";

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

/** @param {number} milliseconds */
export function vibrate(milliseconds) {
  // Chrome logs an error if it is asked before the page has been touched.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(milliseconds);
}

/** @param {string} cause */
export function showCrash(cause) {
  console.error(cause);
  showFailure(message("page-crashed"), cause);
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

/**
 * As 2027-01-31, which is how Swedish writes it, in the player's time zone.
 * @param {bigint} secondsSince1970
 */
export function dateAt(secondsSince1970) {
  return new Date(Number(secondsSince1970) * 1000).toLocaleDateString("sv");
}
