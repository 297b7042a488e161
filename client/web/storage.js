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
