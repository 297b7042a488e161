// Downloads the workshop when it is first opened, and carries messages between it and the game.
// `client/src/modes/workshop.rs` is the other side.

import { perform } from "./actions.js";
import { focusGame } from "./controls.js";
import { element } from "./cover.js";
import { showFragment } from "./history.js";
import { message } from "./language.js";

/** @typedef {import("./workshop/workshop-types").News} News */
/** @typedef {import("./workshop/workshop-types").Order} Order */

const FRAGMENT = "#workshop";
const isReload = location.hash === FRAGMENT;
const root = element("workshop");

/** @type {Order[]} */
const orders = isReload ? [{ order: "enter" }] : [];
/** @type {Promise<((news: News) => void) | undefined> | undefined} */
let listener;

/** @param {Order} order One that only gives the latest state takes the place of the last of its kind. */
function give(order) {
  const stale = orders.findIndex((other) => other.order === order.order && ["preview", "view"].includes(order.order));
  if (stale >= 0) orders.splice(stale, 1);
  orders.push(order);
}

export function takeOrder() {
  return orders.length > 0 ? JSON.stringify(orders.shift()) : undefined;
}

/**
 * @param {string} words
 * @param {[string, () => void][]} buttons
 */
function say(words, buttons) {
  const made = buttons.map(([textContent, onclick]) => Object.assign(document.createElement("button"), { textContent, onclick }));
  root.replaceChildren(Object.assign(document.createElement("p"), { textContent: words, role: "status" }), ...made);
}

async function download() {
  /** @type {[string, () => void]} */
  const leave = [message("page-done"), () => give({ order: "leave" })];
  say(message("page-loading"), [leave]);
  try {
    // The build puts every file of the site in one folder.
    const path = "./workshop-main.js";
    /** @type {typeof import("./workshop/workshop-main.js")} */
    const { start } = await import(path);
    return await start({ root, give, isReload, copy: (text) => perform(JSON.stringify({ kind: "copy", text })) });
  } catch (error) {
    // A browser remembers a module that has failed for as long as the page lasts.
    say(`${message("page-not-loaded")} (${error})`, [[message("page-reload"), () => location.reload()], leave]);
    return undefined;
  }
}

/** @param {string} json It is acted on once the game's frame is over, and before that frame is shown. */
export function tell(json) {
  /** @type {News} */
  const news = JSON.parse(json);
  if (news.news === "place") {
    queueMicrotask(() => {
      root.dataset.place = news.place;
      showFragment(news.place === "outside" ? "" : FRAGMENT);
      if (news.place !== "inside") focusGame();
    });
  }
  listener ??= download();
  listener.then((hear) => hear?.(news));
}
