// Puts the workshop together, and hears the game.

import { figures, showFigures, startCheck } from "./workshop-check.js";
import { button, html, icon, loadWords, replace, select, word } from "./workshop-dom.js";
import startModel, { format } from "./workshop-model.js";
import { PANELS, tabList } from "./workshop-panels.js";
import { partButtons } from "./workshop-parts.js";
import { keys, poseButtons } from "./workshop-poses.js";
import { aim, drawStage, stage } from "./workshop-stage.js";
import { adopt, apply, at, begin, give, look, movePath, save, set, state, travel } from "./workshop-state.js";
import { drawTimeline, timeline } from "./workshop-timeline.js";

/** @import { Json, News, Page } from "./workshop-types" */

/** A move plays at half its speed, so that it can be followed. */
const TICKS_PER_MS = 0.06;

const [header, list, tools, panel, notice, chooser, wayBack] = [["header"], ["nav"], ["div", "tools"], ["aside"], ["p", "notice"], ["div", "chooser"], ["div", "way-back"]].map(([tag, name]) => html(tag, { class: name }));
const footer = html("footer", {}, timeline.element);
const bench = html("div", { class: "bench" }, header, list, html("div", { class: "view" }, stage.element, figures, tools, notice), footer, panel);
let [isChoosing, isSharing, isPressed, isStale, isReload, isFull] = [true, false, false, false, false, false];

/** @param {string} order It needs the draft to be among the player's fighters. */
function withSaved(order) {
  return () => (save(), give({ order }));
}

function copyLink() {
  const link = `${state.address}#pack=${state.saved.pack}`;
  const isCopied = state.page.copy(link);
  give({ order: "offer_short_link", link });
  look({ notice: isCopied ? word("ui-copied") : "" });
}

/** @param {string} tab */
function openTab(tab) {
  if (tab === "check") startCheck();
  look({ tab, part: -1, isProjectile: false, isPlaying: false });
  panel.scrollTop = 0;
}

function drawHeader() {
  const rename = (/** @type {Json} */ event) => apply(set(["fighter", "name"], event.target.value.trim() || state.files.fighter.name));
  const share = (/** @type {() => void} */ act) => () => ((isSharing = !isSharing), act(), state.render(true));
  replace(header,
    icon("‹", word("ui-other-fighter"), () => ((isChoosing = true), look({ isPlaying: false }))),
    html("input", { class: "name", value: state.files.fighter.name, "aria-label": word("ui-name"), "data-key": "name", change: rename }),
    html("span", { class: "tabs" }, Object.keys(PANELS).map((tab) => button(word(`ui-${tab}`), () => openTab(tab), { "aria-pressed": tab === state.tab }))),
    icon("↶", word("ui-undo"), () => travel("undo"), { disabled: !state.saved.can_undo }),
    icon("↷", word("ui-redo"), () => travel("redo"), { disabled: !state.saved.can_redo }),
    button(word("ui-share"), share(() => {}), { "aria-expanded": isSharing }),
    isSharing && html("span", { class: "menu" }, button(word("ui-copy-link"), share(copyLink)), button(word("ui-save-file"), share(withSaved("export")))),
    button(word("ui-try-cpu"), withSaved("spar")),
    button(word("ui-try"), withSaved("train"), { class: "primary" }));
}

function drawChooser() {
  /** @type {(title: string, isOwn: boolean) => Json} */
  const section = (title, isOwn) => {
    const fighters = state.fighters.filter((fighter) => fighter.is_own === isOwn);
    const cards = fighters.map((fighter) => button(fighter.name, () => ((isChoosing = false), begin(fighter)), { style: `--own: ${fighter.color}`, "data-key": fighter.id, disabled: isFull && !isOwn }));
    return cards.length > 0 && [html("h3", {}, word(title)), html("div", { class: "cards" }, cards)];
  };
  replace(chooser, html("h2", {}, word("ui-workshop")), section("ui-go-on", true), section("ui-start-from", false), isFull && html("p", {}, word("ui-full")),
    button(word("ui-manage"), () => give({ order: "manage" })), button(word("ui-leave"), () => give({ order: "leave" })));
}

/** @param {number} [last] When the frame before was. */
function play(last) {
  requestAnimationFrame((now) => {
    if (!state.isPlaying) return;
    state.tick = (state.tick + (now - (last ?? now)) * TICKS_PER_MS) % at(movePath()).length_ticks;
    render();
    play(now);
  });
}

/**
 * @param {import("./workshop-panels.js").List} list On a narrow screen it is a drop-down, which holds only text.
 * @returns {[string, string][]}
 */
function inOneLine({ choices, detail }) {
  return choices.map(([value, label]) => [value, [label, detail?.(value)?.textContent].filter(Boolean).join(" · ")]);
}

function drawControls() {
  const choices = tabList();
  const togglePlay = () => (look({ isPlaying: !state.isPlaying, key: ["contact"] }), play());
  replace(tools,
    state.tab === "moves" && !state.isProjectile && icon(state.isPlaying ? "■" : "▶", word(state.isPlaying ? "ui-stop" : "ui-play"), togglePlay, { "data-key": "play" }),
    button(word(state.isInk ? "neon" : "ink"), () => look({ isInk: !state.isInk }), { "data-key": "look" }),
    poseButtons(), partButtons());
  drawHeader();
  replace(list, choices?.choices.map(([value, label]) => html("button", { type: "button", click: () => choices.choose(value), "aria-pressed": value === choices.chosen, "data-key": value }, label, choices.detail?.(value))));
  replace(panel, choices && select(inOneLine(choices), choices.chosen, choices.choose, { class: "wide list", "aria-label": word(`ui-${state.tab}`), "data-key": "list" }), PANELS[state.tab]());
}

/** Follows the game's answer. The keyframe that is being edited may have moved to another tick. */
function drawHandles() {
  if (isChoosing) return;
  const tick = keys().find(([key]) => String(key) === String(state.key))?.[1];
  if (tick !== undefined && !state.isPlaying && !timeline.isDragging) state.tick = Math.floor(tick);
  drawStage();
  if (state.tab === "moves") drawTimeline();
}

function render(isWhole = false) {
  [chooser.hidden, bench.hidden] = [!isChoosing, isChoosing];
  if (isChoosing) return drawChooser();
  Object.assign(bench.dataset, { tab: state.isProjectile ? "projectile" : state.tab, look: state.isInk ? "ink" : "neon" });
  notice.textContent = state.trouble || state.notice;
  // A control that is replaced between a press and its release would lose the click.
  isStale ||= isWhole;
  if (isStale && !isPressed) {
    isStale = false;
    drawControls();
  }
  aim();
  drawHandles();
  if (state.tab === "moves" && !state.isPlaying) showFigures();
}

/** @param {News} news */
function hear(news) {
  if (news.news === "drawn") {
    const hadKeys = keys().length;
    state.handles = news.handles;
    return hadKeys === keys().length && state.key ? (aim(), drawHandles()) : render(!state.isPlaying);
  }
  if (news.news === "roster") {
    [state.fighters, state.address, isFull] = [news.fighters, news.page, news.is_full];
    const chosen = news.fighters.find(({ id, is_own }) => is_own && id === news.chosen);
    if (isReload && chosen) {
      isChoosing = false;
      begin(chosen);
    }
    isReload = false;
    return isChoosing ? render() : undefined;
  }
  if (news.news === "edited") return adopt(news.pack);
  if (news.news === "saved") state.trouble = news.trouble ?? "";
  if (news.news === "notice") state.notice = news.words;
  if (news.news !== "place") return render();
  [isChoosing, state.isPlaying] = [isChoosing || news.place === "outside", false];
  replace(wayBack, news.place === "trying" && button(`‹ ${word("ui-workshop")}`, () => give({ order: "return" })));
  if (news.place === "inside") loadWords().catch(() => {}).then(() => (render(true), (isChoosing ? chooser : header).querySelector("button")?.focus()));
}

/** @param {EventTarget | null} focused Escape goes back by one step, and first gives up whatever is being typed. */
function stepOut(focused) {
  if (focused instanceof HTMLInputElement && focused.value !== focused.defaultValue && ["text", "number"].includes(focused.type)) focused.value = focused.defaultValue;
  else if (isSharing) isSharing = false;
  else if (isChoosing) give({ order: "leave" });
  else isChoosing = true;
  look({ isPlaying: false });
  if (isChoosing) chooser.querySelector("button")?.focus();
}

/** @param {KeyboardEvent} event */
function hearKey(event) {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (state.page.root.dataset.place !== "inside" || (isTyping && event.key !== "Escape")) return;
  const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (way && (event.ctrlKey || event.metaKey) && !isChoosing && !isPressed) travel(/** @type {"undo" | "redo"} */ (way));
  else if (event.key === "Escape") stepOut(event.target);
  else return;
  event.preventDefault();
}

/**
 * @param {Page} page
 * @returns {Promise<(news: News) => void>}
 */
export async function start(page) {
  const styled = new Promise((load, error) => document.head.append(html("link", { rel: "stylesheet", href: "workshop-style.css", load, error })));
  await Promise.all([startModel({ module_or_path: "workshop-model_bg.wasm" }), loadWords(), styled]);
  Object.assign(state, { page, render, format: JSON.parse(format()) });
  isReload = page.isReload;
  notice.role = "status";
  page.root.replaceChildren(chooser, bench, wayBack);
  page.root.addEventListener("pointerdown", ({ target }) => (isPressed = !(target instanceof HTMLSelectElement)), true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => isPressed && setTimeout(() => ((isPressed = false), render())), true);
  addEventListener("click", () => (isPressed = false), true);
  addEventListener("keydown", hearKey);
  new ResizeObserver(() => render()).observe(stage.element);
  return hear;
}
