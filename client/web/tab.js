// The browser's tab: closing it, keeping its screen awake, and calling its player back to it.

import { chime } from "./speaker.js";

const TITLE = document.title;
document.addEventListener("visibilitychange", () => (document.title = TITLE));

/** @param {string} news It is given only to somebody who is looking at another tab. */
export function callBackToTab(news) {
  if (!document.hidden) return;
  document.title = `${news} · ${TITLE}`;
  chime();
}

/** @param {BeforeUnloadEvent} event */
const ask = (event) => event.preventDefault();
let isAsking = false;

/** @param {boolean} wanted */
export function askBeforeClosing(wanted) {
  if (wanted === isAsking) return;
  isAsking = wanted;
  if (wanted) addEventListener("beforeunload", ask);
  else removeEventListener("beforeunload", ask);
}

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
// A hidden tab loses its lock. The game's next frame asks for another.
document.addEventListener("visibilitychange", () => keepScreenAwake(false));

/** @param {boolean} wanted */
export function keepScreenAwake(wanted) {
  if (wanted) {
    // Browsers offer it only over HTTPS, and refuse it on a low battery.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}
