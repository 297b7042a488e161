// What the host says in site.json: where the rooms are, what links point to, links for the About page, and player-made fighters.

import { readStored, writeStored } from "./storage.js";

/** After this, the game starts with what the file said last time. */
const PATIENCE_MS = 4000;

/** @type {{ server?: unknown, page?: unknown, links?: unknown, fighters?: unknown }} */
let site = {};

export async function loadSite() {
  // Safari 15 has no AbortSignal.timeout.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const fetched = navigator.onLine ? fetch("site.json", { cache: "no-cache", signal: patience.signal }) : Promise.reject();
  const text = await fetched.then((response) => (response.ok ? response.text() : "{}")).catch(() => readStored("site.json") ?? "{}");
  try {
    site = JSON.parse(text) ?? {};
  } catch (error) {
    throw new Error(`site.json is not JSON: ${error}`, { cause: error });
  }
  writeStored("site.json", text);
}

export function roomsServer() {
  return typeof site.server === "string" && site.server !== "" ? site.server : undefined;
}

export function hasServer() {
  return site.server !== false;
}

/** A link adds its own query or fragment to it. */
export function namedPage() {
  return typeof site.page === "string" && /^https?:\/\//.test(site.page) ? site.page.split(/[?#]/)[0] : undefined;
}

/**
 * Whether it is the game's server that answers, and not a proxy's error page or a network's login page.
 * @param {string} url Its `/health`.
 */
export function isHealthy(url) {
  return fetch(url, { cache: "no-store" }).then(async (response) => (await response.text()) === "ok\n").catch(() => false);
}

export function siteLinks() {
  return JSON.stringify(site.links ?? []);
}

/** @returns {string[]} */
export function offeredPacks() {
  return Array.isArray(site.fighters) ? site.fighters.map(String) : [];
}
