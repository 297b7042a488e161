// What the page shows in place of the game: its download, or why it cannot run.

import { message } from "./language.js";

let failed = false;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} fraction */
export function showProgress(fraction) {
  if (failed) return;
  element("progress").setAttribute("value", String(fraction));
  element("status").textContent = fraction < 1 ? `${message("page-loading")} ${Math.floor(fraction * 100)}%` : message("page-starting");
}

export function revealGame() {
  element("cover").hidden = !failed;
}

/**
 * Only the first failure is shown: any that follow are its consequences.
 * @param {string} words For the player.
 * @param {string} [detail] For a bug report.
 */
export function showFailure(words, detail = "") {
  if (failed) return;
  showInterruption(words);
  failed = true;
  element("detail").textContent = detail;
  element("detail").hidden = detail === "";
  element("screen").inert = true;
}

/**
 * Covers the game until {@link revealGame} is called again.
 * @param {string} words
 */
export function showInterruption(words) {
  if (failed) return;
  element("status").textContent = words;
  element("status").removeAttribute("data-text");
  element("status").setAttribute("role", "alert");
  element("progress").hidden = true;
  element("cover").hidden = false;
  element("reload").hidden = false;
  element("reload").onclick = () => location.reload();
}

export function hasFailed() {
  return failed;
}
