// Each tab's list, and its panel of controls.

import { checkPanel } from "./workshop-check.js";
import { button, html, select, word } from "./workshop-dom.js";
import { field, fields, group } from "./workshop-form.js";
import { Editor } from "./workshop-model.js";
import { partChoices, partPanel, shelfPanel, swatch } from "./workshop-parts.js";
import { otherPoses, poseAt, posePath } from "./workshop-poses.js";
import { animationPath, apply, at, look, movePath, state } from "./workshop-state.js";

/** @import { Json } from "./workshop-types" */
/** @typedef {{ choices: [string, string][], chosen: string, detail?(value: string): Json, choose(value: string): void }} List */

/** The fighter whose moves are on offer, and those moves. */
let lender = { pack: "", moves: /** @type {Json[]} */ ([]) };

/** @param {string[]} commands */
const buttonsOf = (commands) => commands[0]?.split("+").map(word).join(" + ");

/** @returns {List | undefined} */
export function tabList() {
  if (state.tab === "looks" || state.isProjectile) {
    const none = state.isProjectile ? word("projectile_parts") : word("ui-shelf");
    return { choices: [["-1", none], ...partChoices()], detail: (index) => swatch(Number(index)), chosen: String(state.part), choose: (index) => look({ part: Number(index) }) };
  }
  if (state.tab === "moves") {
    const choices = state.files.fighter.moves.map((/** @type {Json} */ { id, name }) => [id, name]);
    const detail = (/** @type {string} */ id) => html("small", {}, buttonsOf(state.files.fighter.moves.find((/** @type {Json} */ move) => move.id === id).commands));
    return { choices, detail, chosen: at(movePath()).id, choose: (moveId) => look({ moveId, key: ["contact"] }) };
  }
  /** @type {[string, string][]} */
  const choices = otherPoses().map((path) => [JSON.stringify(path), path.slice(1).filter((step) => step !== "poses").map(word).join(" ")]);
  return state.tab === "poses" ? { choices, chosen: JSON.stringify(state.pose), choose: (path) => look({ pose: JSON.parse(path) }) } : undefined;
}

function borrowPanel() {
  const choose = (/** @type {string} */ pack) => {
    const editor = pack ? new Editor(pack) : undefined;
    lender = { pack, moves: editor ? JSON.parse(editor.state()).contents[1].fighter.moves : [] };
    editor?.free();
    look({});
  };
  const offer = (/** @type {Json} */ { id, name, commands }) => {
    const take = () => {
      const before = state.files.fighter.moves;
      if (!apply({ edit: "borrow", fighter: lender.pack, id })) return;
      const isKept = (/** @type {Json} */ old) => state.files.fighter.moves.some((/** @type {Json} */ move) => move.id === old.id && move.name === old.name);
      const gone = before.flatMap((/** @type {Json} */ old) => (isKept(old) ? [] : [old.name]));
      choose("");
      look({ moveId: id, key: ["contact"], notice: gone.length > 0 ? `${word("ui-replaced")} ${gone.join(", ")}` : "" });
      document.querySelector("#workshop aside")?.scrollTo(0, 0);
      document.querySelector(`#workshop nav [data-key="${id}"]`)?.scrollIntoView({ block: "nearest" });
    };
    return html("button", { type: "button", class: "offer", click: take }, name, html("small", {}, buttonsOf(commands)));
  };
  /** @type {[string, string][]} */
  const lenders = [["", word("ui-borrow")], ...state.fighters.map(({ pack, name }) => /** @type {[string, string]} */ ([pack, name]))];
  return [select(lenders, lender.pack, choose, { class: "wide", "aria-label": word("ui-borrow"), "data-key": "lender" }), lender.moves.filter((move) => move.commands.length > 0 && !move.follow_up).map(offer)];
}

function poseFields() {
  const path = posePath();
  return path && group(["ui-pose"], word("ui-pose"), () => fields(path, { value: poseAt(path) }));
}

function movePanel() {
  if (state.isProjectile) return [button(word("ui-back-to-move"), () => look({ isProjectile: false, part: -1 }), { class: "wide" }), partPanel()];
  const [move, throwPath] = [at(movePath()), [...animationPath(), "throw"]];
  const throwPoses = at(throwPath) && ["hoist", "release"].map((name) => button(word(name), () => look({ key: ["throw", name] }), { "aria-pressed": state.key?.[1] === name }));
  // These come and go with the move's kind.
  const ofKind = ["shot", "on_hit", "on_block"];
  return [
    borrowPanel(),
    button(word("ui-delete-move"), () => apply({ edit: "delete_move", id: move.id }), { class: "wide" }),
    move.shot && button(word("ui-edit-projectile"), () => look({ isProjectile: true, isPlaying: false, part: -1 }), { class: "wide" }),
    throwPoses && html("div", { class: "chips" }, throwPoses),
    ["name", "kind", "commands", ...ofKind.filter((name) => move[name])].map((name) => field([...movePath(), name])),
    poseFields(),
    html("h3", {}, word("ui-rules")),
    fields(movePath(), { except: ["name", "kind", "commands", ...ofKind] }),
    html("h3", {}, word("ui-looks")),
    fields(animationPath(), { except: ["preparation", "wind_up", "swing", "contact", "follow_through", "recovery", "projectile_parts"] }),
  ];
}

/** @type {Record<string, () => Json>} */
export const PANELS = {
  moves: movePanel,
  poses: () => [String(state.pose) === "poses,stance" && html("p", {}, word("ui-stance-remark")), poseFields(), ["motion", "counter_poses"].map((name) => field(["look", name], { isOptional: true }))],
  looks: () => (state.part < 0 ? [shelfPanel(), partPanel(), fields(["look"], { except: ["parts", "poses", "motion", "counter_poses", "moves", "ending"] })] : partPanel()),
  fighter: () => [fields(["fighter"], { except: ["name", "moves"] }), field(["look", "ending"], { isOptional: true }), fields(["tactics"])],
  check: checkPanel,
};
