// The game's files, as items of local storage.

const STORAGE_PREFIX = "clash-circuit/";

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

let isStale = false;
addEventListener("storage", () => (isStale = true));

/** Whether another tab has stored something since this was last asked. */
export function hasOtherTabStored() {
  const was = isStale;
  isStale = false;
  return was;
}

let hasAsked = false;

/** Asks the browser, once in a visit, never to clear storage by itself. Only HTTPS and localhost offer this. */
export function askToPersist() {
  // Firefox shows a prompt, which would mean nothing to somebody who has not yet pressed anything.
  if (hasAsked || navigator.userActivation?.hasBeenActive === false) return;
  hasAsked = true;
  navigator.storage?.persist?.().catch(() => {});
}
