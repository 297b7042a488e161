// Makes elements, and gives them their words. Whatever a pack holds goes in as text, never as markup.

/** @import { Json } from "./workshop-types" */

/** @type {Map<string, string>} In the order in which fields are shown. */
let words = new Map();
let wordsTag = "";

/** Follows the game's language. */
export async function loadWords() {
  const tag = document.documentElement.lang;
  if (tag !== wordsTag) words = new Map(await (await fetch(`workshop-words-${tag}.json`)).json());
  wordsTag = tag;
}

/** @param {string | number} id A message, a field of the format, or a place in a list. */
export function word(id) {
  return typeof id === "number" ? String(id + 1) : (words.get(id) ?? id);
}

/** @param {string[]} fields */
export function inOrder(fields) {
  return [...words.keys()].filter((id) => fields.includes(id));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, Json>} attributes A function is a listener.
 * @param {Json[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && (value !== false || name.startsWith("aria-"))) element.setAttribute(name, value);
  }
  element.append(...children.flat(9).filter(Boolean));
  return element;
}

/** @type {(tag: string, attributes?: Record<string, Json>, ...children: Json[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, Json>, ...children: Json[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: string, click: (event: Event) => void, attributes?: Record<string, Json>) => HTMLElement} */
export const button = (label, click, attributes = {}) => html("button", { type: "button", "data-key": label, click, ...attributes }, label);

/** @type {(sign: string, label: string, click: () => void, attributes?: Record<string, Json>) => HTMLElement} */
export const icon = (sign, label, click, attributes = {}) => button(sign, click, { class: "icon", "aria-label": label, title: label, ...attributes });

/** @type {(choices: [string, string][], chosen: string, choose: (value: string) => void, attributes: Record<string, Json>) => HTMLElement} */
export function select(choices, chosen, choose, attributes) {
  const options = choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  return html("select", { change: (/** @type {Json} */ event) => choose(event.target.value), ...attributes }, options);
}

/**
 * Replaces what is in `parent`. The focus goes to the new element that has the old one's `data-key`.
 * @param {Element} parent
 * @param {Json[]} children
 */
export function replace(parent, ...children) {
  const [focused, scrolled] = [document.activeElement, parent.scrollTop];
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  // Taking the focus away may finish an edit, which must not happen in the middle of this.
  if (key) /** @type {HTMLElement} */ (focused).blur();
  parent.replaceChildren(...children.flat(9).filter(Boolean));
  parent.scrollTop = scrolled;
  if (key) /** @type {HTMLElement | null} */ (parent.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus({ preventScroll: true });
}
