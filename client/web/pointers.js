// The mouse and fingers. They are read here, and not by the engine, because the controls' elements lie
// over the canvas and are what a pointer hits.

import { focusGame, isGameSurface } from "./controls.js";
import { element } from "./cover.js";
import { report } from "./events.js";

/** @type {["pointerdown" | "pointermove" | "pointerup" | "pointercancel", import("./events.js").PointerAction][]} */
const ACTIONS = [["pointerdown", "press"], ["pointermove", "move"], ["pointerup", "release"], ["pointercancel", "cancel"]];

/**
 * @param {PointerEvent} event
 * @param {import("./events.js").PointerAction} action
 */
function reportPointer({ pointerType, pointerId, clientX, clientY }, action) {
  const { left, top } = element("game").getBoundingClientRect();
  // Safari's ids may be negative.
  const finger = pointerType === "mouse" ? undefined : pointerId >>> 0;
  report({ kind: "pointer", finger, action, at: [clientX - left, clientY - top] });
}

export function readPointers() {
  for (const [type, action] of ACTIONS) {
    addEventListener(type, (event) => {
      const isOnGame = isGameSurface(event.target);
      if (isOnGame) event.stopPropagation();
      if (action === "press" && (!isOnGame || event.button !== 0)) return;
      if (action === "press") focusGame();
      reportPointer(event, action);
    }, true);
  }
  // The engine would take a move from the canvas onto a control for the mouse leaving, and cancel its press.
  addEventListener("pointerout", (event) => event.stopPropagation(), true);
  document.documentElement.addEventListener("pointerleave", (event) => event.buttons === 0 && event.pointerType === "mouse" && reportPointer(event, "cancel"));
  // A click would move the focus, a long touch would raise iOS's loupe, and a right click a menu.
  for (const type of ["mousedown", "touchstart", "contextmenu"]) {
    addEventListener(type, (event) => isGameSurface(event.target) && event.cancelable && event.preventDefault(), { passive: false });
  }
  // Safari zooms on a pinch whatever the style says.
  document.addEventListener("gesturestart", (event) => event.preventDefault());
}
