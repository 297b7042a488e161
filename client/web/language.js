// Chooses a language, downloads only that one, and puts the page's own words into it.

import { readStored, writeStored } from "./storage.js";

/**
 * @typedef {object} Language
 * @property {string} tag
 * @property {Record<string, string>} page The page's messages.
 * @property {string} game The game's, as Fluent source.
 * @property {string} [typeface] The name of a font's file, for a script that the built-in typefaces lack.
 * @property {Uint8Array} [font] That file, once it has arrived.
 */

/** The last download is kept under this name, for a visit with no network. */
const KEPT = "language.json";
/** The tag that is chosen in Settings, so that the page can download its language while the game is on its way. */
const CHOSEN = "language.txt";
const PATIENCE_MS = 20_000;

/** @type {{ tags: string[], page: Record<string, string> }} */
const BUILT_IN = JSON.parse(document.getElementById("languages")?.textContent ?? "");
/** @type {Language} */
const ENGLISH = { tag: "en", page: BUILT_IN.page, game: "" };

let [shown, isTaken, hasFailed, latestRequest, mayFetchTypefaces] = [ENGLISH, false, false, 0, false];

/** @param {string} id */
export function message(id) {
  return shown.page[id] ?? ENGLISH.page[id];
}

/**
 * Regions are ignored, since Brazilian Portuguese serves somebody in Portugal better than English does.
 * @param {string | null | undefined} wanted
 */
function shipped(wanted) {
  const withoutRegion = (/** @type {string} */ tag) => tag.split(/[-_]/)[0].toLowerCase();
  return BUILT_IN.tags.find((tag) => withoutRegion(tag) === withoutRegion(wanted ?? ""));
}

/** The language that the link asks for, if it is shipped. */
export function languageOfLink() {
  return shipped(new URLSearchParams(location.search).get("lang"));
}

/**
 * The link has the first say, then the game's settings, and then the browser.
 * @param {string | undefined} chosen
 */
function bestMatch(chosen) {
  return languageOfLink() ?? [chosen, ...navigator.languages].map(shipped).find(Boolean) ?? ENGLISH.tag;
}

/**
 * @param {string} tag
 * @returns {Promise<Language>}
 */
async function download(tag) {
  // Safari 15 has no AbortSignal.timeout.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const fetched = navigator.onLine ? fetch(`language-${tag}.json`, { signal: patience.signal }) : Promise.reject();
  const text = await fetched.then((response) => (response.ok ? response.text() : Promise.reject())).catch(() => readStored(KEPT) ?? "");
  const language = JSON.parse(text);
  if (language.tag !== tag) throw new Error(`${tag} could not be downloaded`);
  writeStored(KEPT, text);
  return { tag, page: language.page, game: language.game, typeface: language.typeface };
}

/** @param {string} tag */
async function show(tag) {
  const request = ++latestRequest;
  const language = tag === ENGLISH.tag ? ENGLISH : await download(tag).catch(() => undefined);
  // The player may have stepped on to another language in the meantime.
  if (request !== latestRequest) return;
  hasFailed = !language;
  if (!language) return;
  [shown, isTaken, document.documentElement.lang] = [language, false, tag];
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = message(node.getAttribute("data-text") ?? "");
  for (const node of document.querySelectorAll("[data-label]")) node.setAttribute("aria-label", message(node.getAttribute("data-label") ?? ""));
  if (mayFetchTypefaces) fetchTypeface();
}

/** Nothing waits for it. Until it arrives, and if it never does, the device's own fonts draw that script. */
export async function fetchTypeface() {
  const language = shown;
  mayFetchTypefaces = true;
  if (!language.typeface) return;
  const font = await fetch(language.typeface).then((response) => (response.ok ? response.arrayBuffer() : undefined)).catch(() => undefined);
  if (font && language === shown) [language.font, isTaken] = [new Uint8Array(font), false];
}

export function loadFirstLanguage() {
  return show(bestMatch(readStored(CHOSEN)));
}

/** @param {string} tag What the game has found in its settings, which a player may have edited. */
export function followStoredLanguage(tag = "") {
  if (tag === (readStored(CHOSEN) ?? "")) return;
  writeStored(CHOSEN, tag);
  show(bestMatch(tag));
}

/** @param {string | undefined} tag A choice in Settings. With none, the browser's languages decide. */
export function chooseLanguage(tag) {
  // The link's language would come back with the next reload.
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
  writeStored(CHOSEN, tag ?? "");
  return show(bestMatch(tag));
}

/** The game asks in every frame, and is given each language once, and again with its typeface. */
export function takeLanguage() {
  const language = isTaken ? undefined : shown;
  isTaken = true;
  return language;
}

export function hasLanguageFailed() {
  return hasFailed;
}
