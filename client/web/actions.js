// Copying, opening a tab and picking a file. Safari allows these only while it is handling a press, and the
// game hears of a press a frame later. So they are done here at the press, and the game collects the outcome.

import { controlAt, focusGame } from "./controls.js";
import { element } from "./cover.js";
import { pickFile } from "./files.js";
import { openPack } from "./packs.js";

/** A press on a control this new may be the second half of a double tap, so it is left for the game to judge. */
const SETTLED_MS = 500;
/** An outcome that the game has not collected in this long belongs to a press that it ignored. */
const COLLECTED_WITHIN_MS = 2000;

/** @typedef {{ kind: "copy" | "openlink", text: string } | { kind: "pickfile" } | { kind: "pickpack" }} Action */

/** @type {{ json: string, succeeded: boolean, at: number } | undefined} */
let doneAtPress;
const [panel, field] = [element("link"), /** @type {HTMLInputElement} */ (element("link-text"))];

/**
 * The clipboard API needs HTTPS or localhost, and a LAN game has neither, so this copies a selection.
 * @param {string} text
 * @returns {boolean} Whether it was copied.
 */
function copyText(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const selected = Object.assign(document.createElement("span"), { textContent: text });
  document.body.append(selected);
  getSelection()?.selectAllChildren(selected);
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  selected.remove();
  return copied;
}

/** @param {string} text It is shown selected, for the player to copy by hand. */
function showForCopying(text) {
  [panel.hidden, field.value] = [false, text];
  field.focus();
  field.select();
}

function closePanel() {
  focusGame();
  panel.hidden = true;
}

/**
 * @param {Action} action
 * @returns {boolean} Whether it worked, as far as a page is told.
 */
function act(action) {
  if (action.kind === "pickfile") pickFile();
  else if (action.kind === "pickpack") pickFile(openPack);
  else if (action.kind === "copy") return copyText(action.text);
  else if (/^(https?|mailto):/i.test(action.text)) open(action.text, "_blank", "noopener");
  return true;
}

/** @param {string} json An {@link Action}. It is done now, unless it was done at the press. */
export function perform(json) {
  /** @type {Action} */
  const action = JSON.parse(json);
  const done = doneAtPress?.json === json && Date.now() - doneAtPress.at < COLLECTED_WITHIN_MS ? doneAtPress : undefined;
  const succeeded = done?.succeeded ?? act(action);
  doneAtPress = undefined;
  // Moving the focus calls the engine's listeners, which must wait until its frame is over.
  if (!succeeded && action.kind === "copy") queueMicrotask(() => showForCopying(action.text));
  return succeeded;
}

/** @param {EventTarget | null} target */
function actAtPress(target) {
  const control = controlAt(target);
  if (!control?.action || Date.now() - control.shownAt < SETTLED_MS) return;
  doneAtPress = { json: JSON.stringify(control.action), succeeded: act(control.action), at: Date.now() };
}

export function watchActions() {
  /** @type {EventTarget | null} */
  let pressed = null;
  addEventListener("pointerdown", ({ target, button }) => (pressed = button === 0 ? target : null), true);
  // A finger's events keep their first target, so the place of the release is what counts.
  addEventListener("pointerup", ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY) === pressed && actAtPress(pressed), true);
  addEventListener("keydown", ({ target, key, repeat }) => !repeat && ["Enter", " "].includes(key) && actAtPress(target), true);
  // Assistive technology clicks with no pointer.
  addEventListener("click", ({ target, detail }) => detail === 0 && actAtPress(target), true);

  panel.addEventListener("submit", (event) => (event.preventDefault(), closePanel()));
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());
  for (const type of ["pointerdown", "popstate"]) {
    addEventListener(type, ({ target }) => !panel.hidden && !(target instanceof Node && panel.contains(target)) && closePanel(), true);
  }
}
