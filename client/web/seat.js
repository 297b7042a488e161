// The secret that claims a seat back after a reload.
//
// It is stored only while this page is hidden or gone. A second tab, or a duplicate of this one, is
// then another player, and not this player again.

const KEY = "clash-circuit/seat";

/**
 * @template T
 * @param {() => T} use
 */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function forget() {
  unlessBlocked(() => [sessionStorage, localStorage].forEach((storage) => storage.removeItem(KEY)));
}

const left = unlessBlocked(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
const token = left?.match(/^\w{1,64}$/)?.[0] ?? crypto.getRandomValues(new BigUint64Array(2)).join("");
forget();

// A phone may discard a hidden page with no further word.
document.addEventListener("visibilitychange", () => {
  unlessBlocked(() => (document.hidden ? sessionStorage.setItem(KEY, token) : sessionStorage.removeItem(KEY)));
});
// Local storage too, for somebody who closes the tab and opens the link again.
let unloading = false;
window.addEventListener("pagehide", ({ persisted }) => {
  unloading = !persisted;
  unlessBlocked(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(KEY, token)));
});
window.addEventListener("pageshow", (event) => event.persisted && forget());

/** Whether the page is being closed or reloaded, which is not the same as giving up its seat. */
export function isUnloading() {
  return unloading;
}

export function seatToken() {
  return token;
}
