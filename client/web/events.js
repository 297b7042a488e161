// What the page tells the game besides keys. `PageEvent` in client/src/platform is the other side.

/** Events past this many that no frame has taken are dropped. */
const MAX_WAITING = 256;

/** @typedef {"press" | "move" | "release" | "cancel"} PointerAction */
/** @typedef {{ kind: "pointer" | "activate" | "focus" | "key" | "back" | "paste", finger?: number, action?: PointerAction, at?: number[] }} PageEvent */

/** @type {PageEvent[]} */
const waiting = [];

/** @param {PageEvent} event */
export function report(event) {
  const last = waiting.at(-1);
  if (event.action === "move" && last?.action === "move" && last.finger === event.finger) waiting.pop();
  if (waiting.length < MAX_WAITING) waiting.push(event);
}

/** @param {PageEvent["kind"]} kind */
export function isWaiting(kind) {
  return waiting.some((event) => event.kind === kind);
}

/** @returns {string | undefined} The events since this was last asked, as JSON, if there were any. */
export function takeEvents() {
  return waiting.length > 0 ? JSON.stringify(waiting.splice(0)) : undefined;
}
