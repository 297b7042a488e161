// Chooses a language, downloads only that one, and puts the page's own words into it.

import { readStored, writeStored } from "./storage.js";

/**
 * @typedef {object} Language
 * @property {string} tag
 * @property {Record<string, string>} page The page's messages.
 * @property {string} game The game's, as Fluent source.
 * @property {Uint8Array} [font] For a script that the built-in typefaces lack.
 */

/** The last download is kept under this name, for a visit with no network. */
const KEPT = "language.json";
const PATIENCE_MS = 20_000;

/** @type {{ tags: string[], page: Record<string, string> }} */
const BUILT_IN = JSON.parse(document.getElementById("languages")?.textContent ?? "");
/** @type {Language} */
const ENGLISH = { tag: "en", page: BUILT_IN.page, game: "" };

let [shown, isTaken, hasFailed, latestRequest] = [ENGLISH, false, false, 0];

/** @param {string} id */
export function message(id) {
  return shown.page[id] ?? ENGLISH.page[id];
}

/**
 * Regions are ignored, since Brazilian Portuguese serves somebody in Portugal better than English does.
 * @param {(string | null | undefined)[]} preferred These come before the browser's own list.
 */
function bestMatch(...preferred) {
  const withoutRegion = (/** @type {string | null | undefined} */ tag) => tag?.split(/[-_]/)[0].toLowerCase();
  const matches = [...preferred, ...navigator.languages].map((wanted) => BUILT_IN.tags.find((tag) => withoutRegion(tag) === withoutRegion(wanted)));
  return matches.find(Boolean) ?? ENGLISH.tag;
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
  return { ...language, font: language.font ? Uint8Array.from(atob(language.font), (byte) => byte.charCodeAt(0)) : undefined };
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
}

/** The link has the first say, then the game's settings, and then the browser. */
export function loadFirstLanguage() {
  const stored = readStored("settings.toml")?.match(/^\s*language\s*=\s*["']?([\w-]+)/im)?.[1];
  return show(bestMatch(new URLSearchParams(location.search).get("lang"), stored));
}

/** @param {string | undefined} tag A choice in Settings. With none, the browser's languages decide. */
export function chooseLanguage(tag) {
  // The link's language would come back with the next reload.
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  if (address.href !== location.href) history.replaceState(history.state, "", address);
  return show(bestMatch(tag));
}

/** The game asks in every frame, and is given each language once. */
export function takeLanguage() {
  const language = isTaken ? undefined : shown;
  isTaken = true;
  return language;
}

export function hasLanguageFailed() {
  return hasFailed;
}
