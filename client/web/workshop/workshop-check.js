// What playing the draft shows: the chosen move's figures as they change, and CHECK.

import { button, html, replace, word } from "./workshop-dom.js";
import { reveal } from "./workshop-form.js";
import { at, give, look, movePath, slot, state } from "./workshop-state.js";
import { activeTicks } from "./workshop-timeline.js";

/** @import { Finding, Json } from "./workshop-types" */

const startWorker = () => new Worker("workshop-worker.js", { type: "module" });

export const figures = html("dl", { class: "figures" });

/** @type {Worker | undefined} */
let measurer;
let [measured, isMeasuring, advantage] = ["", false, /** @type {Json[] | undefined} */ (undefined)];

/** One move is measured at a time, and whatever has changed meanwhile is measured next. */
export function showFigures() {
  const job = { text: state.text, slot: slot() };
  if (!isMeasuring && measured !== job.slot + job.text) {
    [measured, isMeasuring] = [job.slot + job.text, true];
    (measurer ??= startWorker()).onmessage = ({ data }) => {
      [advantage, isMeasuring] = [data.advantage, false];
      showFigures();
    };
    // A worker that has failed to load is replaced at the next change.
    measurer.onerror = () => ([measurer, advantage, isMeasuring] = [undefined, undefined, false]);
    measurer.postMessage(job);
  }
  /** @type {(id: string, value: Json, kind?: string) => HTMLElement} */
  const figure = (id, value, kind) => html("div", { class: kind }, html("dt", {}, word(id)), html("dd", { "data-figure": id }, String(value ?? "–")));
  const lead = (/** @type {string} */ id, /** @type {number} */ index) => {
    const ticks = advantage?.[index]?.to_move;
    return figure(id, ticks > 0 ? `+${ticks}` : ticks, ticks < 0 ? "behind" : "ahead");
  };
  figures.ariaBusy = String(isMeasuring);
  replace(figures, figure("damage", at(movePath()).on_hit?.damage), figure("ui-startup", activeTicks()[0]), lead("on_hit", 0), lead("on_block", 1));
}

/** @type {{ text: string, worker: Worker, share: number, findings: Finding[], matchups: Json[], failure?: string, hasStarted?: boolean } | undefined} */
let check;

/** Starts a check, unless this very draft has had one. */
export function startCheck() {
  if (check?.text === state.text && !check.failure) return;
  check?.worker.terminate();
  const own = (check = { text: state.text, worker: startWorker(), share: 0, findings: /** @type {Finding[]} */ ([]), matchups: /** @type {Json[]} */ ([]) });
  const hear = (/** @type {Json} */ { findings = [], matchup, ...rest }) => {
    Object.assign(own, rest);
    own.findings.push(...findings);
    if (matchup) own.matchups.push(matchup);
    if (own.share === 1) own.worker.terminate();
    if (state.tab === "check") state.render(true);
  };
  own.worker.onmessage = ({ data }) => hear(data);
  own.worker.onerror = () => hear({ failure: "workshop-worker.js" });
  own.worker.postMessage({ text: own.text });
}

/** @param {Finding} finding Opens its move, at the number to change. */
function pointAt({ id, field }) {
  Object.assign(state, { tab: "moves", moveId: id, key: ["contact"], isProjectile: false });
  const path = [...movePath(), ...field.split(".").map((step) => (step === "0" ? 0 : step))];
  reveal(path);
  look({ tick: activeTicks()[0] ?? 0, pointed: path.join(".") });
  const control = /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${state.pointed}"]`));
  control?.focus();
  control?.scrollIntoView({ block: "center" });
}

export function checkPanel() {
  // An undo, or an edit in another tab, may have changed the draft under an open check.
  if (check?.text !== state.text) startCheck();
  if (!check) return undefined;
  const { share, findings, matchups, failure, hasStarted } = check;
  const card = (/** @type {Finding} */ finding) =>
    html("div", { class: "finding" },
      html("h4", {}, state.files.fighter.moves.find((/** @type {Json} */ { id }) => id === finding.id)?.name),
      html("p", {}, word(`ui-${finding.kind}`)),
      finding.kind === "pose_misses_hitbox" && html("p", {}, `${word("strikes_with")}: ${word(state.files.look.moves[finding.id]?.strikes_with)}`),
      html("div", { class: "chips" }, button(word("ui-watch"), () => give({ order: "watch", replay: finding.replay })), button(word("ui-show-number"), () => pointAt(finding))));
  /** @type {(name: string, percent: number) => HTMLElement} */
  const rate = (name, percent) => html("label", { class: "rate" }, html("span", {}, name), html("progress", { max: 100, value: percent }), html("b", {}, `${Math.round(percent)}%`));
  return [
    failure ? html("p", { role: "alert" }, `${word("ui-check-failed")} (${failure})`) : share < 1 && html("label", { class: "rate" }, html("span", {}, word(hasStarted ? "ui-checking" : "ui-fetching")), html("progress", { value: share })),
    findings.map(card),
    findings.length === 0 && matchups.length > 0 && html("p", { class: "clean" }, word("ui-no-findings")),
    matchups.length > 0 && [html("h3", {}, word("ui-win-rate")), matchups.map(({ id, percent }) => rate(state.fighters.find((it) => it.id === id)?.name ?? id, percent))],
    share === 1 && [rate(word("ui-overall"), matchups.reduce((sum, { percent }) => sum + percent, 0) / matchups.length), html("p", {}, word("ui-win-rate-remark"))],
  ];
}
