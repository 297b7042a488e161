// Real elements, unseen, over the controls that the game draws, so that assistive technology can find,
// read and use them. client/src/ui/outline.rs describes each frame's.

import { element } from "./cover.js";
import { report } from "./events.js";
import { message } from "./language.js";

/** A line stays in the live region long enough to be spoken, and is then removed so that it is not read as current. */
const ANNOUNCEMENT_MS = 5000;

/** @typedef {{ id: string | null, label: string, role: string, area: number[], selected?: boolean, on?: boolean, value?: number, max?: number, text?: string, action?: import("./actions.js").Action }} Control */
/** @typedef {{ title: string, texts: string[], controls: Control[], focused: string | null, announcements: string[] }} Outline */

const [canvas, list] = [element("game"), element("controls")];
/** @type {Map<string, HTMLElement>} */
let elements = new Map();
/** @type {WeakMap<EventTarget, Control & { shownAt: number }>} */
const described = new WeakMap();
/** Where the game has its focus. The canvas stands for a fight, and for the text field while the game edits that. */
let focused = canvas;
/** @type {string[]} */
let announced = [];

/** @param {EventTarget | null} target */
export function isGameSurface(target) {
  return target === canvas || (target !== null && described.has(target));
}

/** @param {EventTarget | null} target */
export function controlAt(target) {
  return target ? described.get(target) : undefined;
}

export function focusGame() {
  focused.focus({ preventScroll: true });
}

/** @param {string} json An {@link Outline}. */
export function showOutline(json) {
  // Moving the focus calls the engine's listeners, which must wait until its frame is over.
  queueMicrotask(() => {
    /** @type {Outline} */
    const outline = JSON.parse(json);
    const title = outline.title || message("page-fight");
    element("screen").hidden = false;
    if (element("title").textContent !== title) element("title").textContent = title;
    showTexts(outline.texts);
    showControls(outline);
    announce([title, ...outline.announcements]);
  });
}

/** @param {string} textContent */
function paragraph(textContent) {
  return Object.assign(document.createElement("p"), { textContent });
}

/** @param {string[]} texts */
function showTexts(texts) {
  const holder = element("texts");
  if (holder.textContent !== texts.join("")) holder.replaceChildren(...texts.map(paragraph));
}

/** @param {string[]} lines */
function announce(lines) {
  for (const line of lines.filter((line) => !announced.includes(line))) {
    const node = element("announcements").appendChild(paragraph(line));
    setTimeout(() => node.remove(), ANNOUNCEMENT_MS);
  }
  announced = lines;
}

/** @param {Outline} outline */
function showControls({ controls, focused: focusedId }) {
  const before = elements;
  let target = canvas;
  elements = new Map();
  // The text field has an input of its own, in field.js.
  for (const control of controls.filter(({ role }) => role !== "textbox")) {
    const key = `${control.role} ${control.id} ${control.id === null ? control.label : ""}`;
    const node = before.get(key) ?? list.appendChild(document.createElement(control.role === "slider" ? "div" : "button"));
    describe(node, control);
    elements.set(key, node);
    if (control.id !== null && control.id === focusedId) target = node;
  }
  const isTyping = controls.some(({ id, role }) => role === "textbox" && id === focusedId);
  setAttributes(canvas, { "aria-owns": isTyping ? "field" : undefined, "aria-activedescendant": isTyping ? "field" : undefined });

  // The focus moves before anything is removed, or the game would hear that it had lost it.
  const stale = [...before].filter(([key]) => !elements.has(key)).map(([, node]) => node);
  const mustMove = target !== focused || stale.some((node) => node === document.activeElement);
  focused = target;
  if (mustMove && document.activeElement !== element("field")) focusGame();
  for (const node of stale) node.remove();
  arrange([...elements.values()]);
}

/**
 * Puts the elements in drawing order. The one with the focus stays where it is, as moving it would blur it.
 * @param {HTMLElement[]} order
 */
function arrange(order) {
  if (order.every((node, index) => list.children[index] === node)) return;
  const fixed = Math.max(order.findIndex((node) => node === document.activeElement), 0);
  order[fixed].before(...order.slice(0, fixed));
  order[fixed].after(...order.slice(fixed + 1));
}

/**
 * @param {HTMLElement} node
 * @param {Control} control
 */
function describe(node, control) {
  const { id, label, role, area: [left, top, right, bottom], selected, on, value, max, text } = control;
  described.set(node, { ...control, shownAt: described.get(node)?.shownAt ?? Date.now() });
  setAttributes(node, {
    role,
    tabindex: id === null ? -1 : 0,
    "aria-label": label,
    "aria-pressed": selected || undefined,
    "aria-checked": on,
    "aria-valuemin": value === undefined ? undefined : 0,
    "aria-valuemax": max,
    "aria-valuenow": value,
    "aria-valuetext": text,
  });
  node.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, string | number | boolean | undefined>} attributes
 */
function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
}

/**
 * The point to press: the middle of a button, or the arrow that steps a value on.
 * @param {Control} control
 */
function pressPoint({ role, area: [left, top, right, bottom] }) {
  return [role === "button" ? (left + right) / 2 : right - 4, (top + bottom) / 2];
}

/** To the engine, which listens on the canvas, the canvas and the elements are one thing. */
export function connectControls() {
  for (const type of /** @type {const} */ (["keydown", "keyup"])) {
    list.addEventListener(type, (event) => {
      const isClaimed = !canvas.dispatchEvent(new KeyboardEvent(type, event));
      // Enter would also click. Only an element that the game's own focus cannot reach needs that.
      if (isClaimed || (event.key === "Enter" && controlAt(event.target)?.id !== null)) event.preventDefault();
    }, true);
  }
  for (const type of /** @type {const} */ (["focus", "blur"])) {
    addEventListener(type, (event) => {
      if (!isGameSurface(event.target)) return;
      const control = controlAt(event.target);
      if (control && type === "focus" && event.target !== focused) report({ kind: "focus", at: pressPoint(control) });
      if (isGameSurface(event.relatedTarget)) event.stopPropagation();
      else if (control) canvas.dispatchEvent(new FocusEvent(type));
    }, true);
  }

  // A click that follows a pointer's release has reached the game already, as that pointer.
  let isFromPointer = false;
  addEventListener("pointerup", () => {
    isFromPointer = true;
    setTimeout(() => (isFromPointer = false));
  }, true);
  list.addEventListener("click", ({ target }) => {
    const control = controlAt(target);
    if (control && !isFromPointer) report({ kind: "activate", at: pressPoint(control) });
  });
}
