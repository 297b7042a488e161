// What the page shows in place of the game: its download, or why it cannot run.

let failed = false;

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} fraction */
export function showProgress(fraction) {
  if (failed) return;
  element("progress").setAttribute("value", String(fraction));
  element("status").textContent = fraction < 1 ? `Loading… ${Math.floor(fraction * 100)}%` : "Starting…";
}

export function revealGame() {
  element("cover").hidden = !failed;
}

/**
 * Only the first failure is shown: any that follow are its consequences.
 * @param {string} message For the player.
 * @param {string} [detail] For a bug report.
 */
export function showFailure(message, detail = "") {
  if (failed) return;
  showInterruption(message);
  failed = true;
  element("detail").textContent = detail;
  element("detail").hidden = detail === "";
  element("screen").inert = true;
}

/**
 * Covers the game until {@link revealGame} is called again.
 * @param {string} message
 */
export function showInterruption(message) {
  if (failed) return;
  element("status").textContent = message;
  element("status").setAttribute("role", "alert");
  element("progress").hidden = true;
  element("cover").hidden = false;
  element("reload").hidden = false;
  element("reload").onclick = () => location.reload();
}

export function hasFailed() {
  return failed;
}
