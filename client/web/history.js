// Keeps an entry of the browser's history for each screen over the menu, so that Back closes the top one.
//
// An entry stays when its screen is closed some other way. Going back to remove it could cross with the
// player's own Back, and together they would leave the site. Back on the menu passes over all that are left.

import { isWaiting, report } from "./events.js";

/** A reload keeps its entry's depth. */
let depth = Number(history.state?.depth ?? 0);
let wantedDepth = 0;
/** @type {string | undefined} */
let room = new URLSearchParams(location.search).get("room") ?? undefined;
let fragment = "";
let isAddressStale = true;

history.replaceState({ depth }, "");
addEventListener("popstate", ({ state }) => {
  // A link that differs only after its # adds an entry that has no state.
  const [leftFrom, arrivedAt] = [depth, Number(state?.depth ?? depth + 1)];
  [depth, isAddressStale] = [arrivedAt, true];
  history.replaceState({ depth }, "");
  if (arrivedAt < leftFrom && wantedDepth === 0) history.go(-arrivedAt - 1);
  else for (let left = leftFrom; left > arrivedAt; left--) report({ kind: "back" });
});

/**
 * Keeps the room in the address bar, so that a reload returns to it.
 * @param {string | undefined} code
 */
export function showRoom(code) {
  [room, isAddressStale] = [code, true];
}

/** @param {string} text From its #, or empty. A reload opens what it holds. */
export function showFragment(text) {
  [fragment, isAddressStale] = [text, true];
}

/** @param {number} screens How many lie over the menu. The game says so in every frame. */
export function setHistoryDepth(screens) {
  wantedDepth = screens;
  // Safari throws if the history changes too often, and that must not reach the game's frame.
  if (!isWaiting("back") && (wantedDepth > depth || isAddressStale)) queueMicrotask(catchUp);
}

function catchUp() {
  for (; depth < wantedDepth; depth++) history.pushState({ depth: depth + 1 }, "");
  const address = new URL(location.href);
  address.hash = fragment;
  // A short link has been opened by now, and a later reload should not open it again.
  address.searchParams.delete("s");
  if (room) address.searchParams.set("room", room);
  else address.searchParams.delete("room");
  history.replaceState({ depth }, "", address);
  isAddressStale = false;
}
