// The draft, and what of it is being looked at. Every change goes through here.

import { Editor } from "./workshop-model.js";

/** @import { Edit, Fighter, Handles, Json, Order, Page, Path } from "./workshop-types" */

export const state = {
  page: /** @type {Page} */ ({}),
  /** The schema, the shelf and the common poses. */
  format: /** @type {Json} */ ({}),
  fighters: /** @type {Fighter[]} */ ([]),
  /** Where links point. */
  address: "",
  editor: /** @type {Editor | undefined} */ (undefined),
  /** The three files, and their text. In the middle of a drag, they are as it would leave them. */
  files: /** @type {Json} */ ({}),
  text: "",
  /** The files as they were before any drag that is under way. */
  settled: /** @type {Json} */ ({}),
  saved: { pack: "", can_undo: false, can_redo: false },
  tab: "moves",
  moveId: "",
  tick: 0,
  /** The pose of the move that is being edited, as a path from its animation. */
  key: /** @type {Path | undefined} */ (["contact"]),
  /** The same for the poses that belong to no move, from the file's root. */
  pose: /** @type {Path} */ (["poses", "stance"]),
  part: -1,
  /** The move's projectile is being edited. */
  isProjectile: false,
  isInk: false,
  isPlaying: false,
  handles: /** @type {Handles | undefined} */ (undefined),
  /** The field that a finding points at, as its path joined by dots. */
  pointed: "",
  notice: "",
  trouble: "",
  /** Draws the stage and the timeline, and with `true` everything else too. */
  render: /** @type {(isWhole?: boolean) => void} */ (() => {}),
};

/** @type {(path: Path, from?: Json) => Json} */
export const at = (path, from = state.files) => path.reduce((inner, step) => inner?.[step], from);

/** @type {(path: Path, value: Json) => Edit} */
export const set = (path, value) => ({ edit: "set", path, value });

/** @param {Order} order */
export function give(order) {
  state.page.give(order);
}

/** @returns {number} */
export function slot() {
  return Math.max(0, state.files.fighter.moves.findIndex((/** @type {Json} */ move) => move.id === state.moveId));
}

export const movePath = () => ["fighter", "moves", slot()];
export const animationPath = () => ["look", "moves", at(movePath()).id];
export const partsPath = () => (state.isProjectile ? [...animationPath(), "projectile_parts"] : ["look", "parts"]);

/** @param {Partial<typeof state>} changes To what is being looked at. */
export function look(changes) {
  Object.assign(state, { notice: "", pointed: "" }, changes);
  state.render(true);
}

/** @param {[string, Json]} contents */
function show([text, files]) {
  if (text !== state.text) give({ order: "preview", text });
  Object.assign(state, { text, files });
}

/** @param {boolean} saves */
function settle(saves) {
  const [before, { contents, ...saved }] = [state.saved.pack, JSON.parse(state.editor?.state() ?? "")];
  show(contents);
  Object.assign(state, { saved, settled: state.files });
  if (saves && saved.pack !== before) save();
  // The focus may be on its way to another control, as when Tab ends an edit.
  setTimeout(state.render, 0, true);
}

export function save() {
  give({ order: "save", pack: state.saved.pack });
}

/** @param {Fighter} fighter One of the player's own is edited in place, and any other is copied at its first edit. The last one keeps its history. */
export function begin({ id, pack, is_own: isOwn }) {
  if (!isOwn || pack !== state.saved.pack) {
    state.editor?.free();
    state.editor = new Editor(pack);
  }
  Object.assign(state, { text: "", tab: "moves", moveId: "", key: ["contact"], part: -1, isProjectile: false, trouble: "" });
  give({ order: "begin", id });
  settle(false);
}

/**
 * Shows what some edits would do, and says whether they are allowed.
 * @param {Edit[]} edits
 */
export function rehearse(edits) {
  return attempt((editor) => show(JSON.parse(editor.rehearse(JSON.stringify(edits)))));
}

/**
 * Makes them, as one step of the history.
 * @param {Edit[]} edits
 */
export function apply(...edits) {
  const isMade = attempt((editor) => editor.apply(JSON.stringify(edits)));
  settle(true);
  return isMade;
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  attempt((editor) => editor[way]());
  settle(true);
}

/** @param {string} pack A version that was made in another tab, or by hand. */
export function adopt(pack) {
  attempt((editor) => editor.adopt(pack));
  settle(false);
}

/** @param {(editor: Editor) => void} act The model throws a refusal as its words. */
function attempt(act) {
  try {
    state.notice = "";
    if (state.editor) act(state.editor);
  } catch (refusal) {
    if (typeof refusal !== "string") throw refusal;
    state.notice = refusal[0].toUpperCase() + refusal.slice(1).replaceAll("`", "");
  }
  state.render();
  return state.notice === "";
}
