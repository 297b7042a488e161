// Lets a pointer or the arrow keys move things in a drawing. A whole drag is one step of the history.

import { replace, svg } from "./workshop-dom.js";
import { apply, rehearse, state } from "./workshop-state.js";

/** @import { Edit, Grip, Json, Point } from "./workshop-types" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Drawing {
  /** @type {Map<string, Grip>} */
  #grips = new Map();
  /** @type {{ grip: Grip, from: Point, by: Point, pointer: number, allowed?: Edit[] } | undefined} */
  #drag;

  /**
   * @param {string} name
   * @param {(point: Point) => Point} toUnits From CSS pixels within it to its own units, in which y is up.
   */
  constructor(name, toUnits) {
    this.toUnits = toUnits;
    this.element = svg("svg", {
      class: name,
      pointerdown: (/** @type {PointerEvent} */ event) => this.#press(event),
      pointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      lostpointercapture: (/** @type {PointerEvent} */ event) => event.target === this.element && this.#release(),
      keydown: (/** @type {KeyboardEvent} */ event) => this.#nudge(event),
    });
  }

  get isDragging() {
    return this.#drag !== undefined;
  }

  /**
   * The attributes that make an element a grip. One with a label can take the focus.
   * @param {string} key
   * @param {Grip} grip
   * @param {string} [label]
   */
  grip(key, grip, label) {
    this.#grips.set(key, grip);
    return { "data-key": key, ...(label && { tabindex: 0, role: "button", "aria-label": label }) };
  }

  /** @param {Json[]} shapes */
  show(...shapes) {
    replace(this.element, shapes);
  }

  /** @param {Event} event */
  #gripOf({ target }) {
    return this.#grips.get(/** @type {Element} */ (target).closest("[data-key]")?.getAttribute("data-key") ?? "");
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return this.toUnits([clientX - left, clientY - top]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const grip = this.#gripOf(event);
    if (!grip || this.#drag || event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.#drag = { grip, from: this.#pointOf(event), by: [0, 0], pointer: event.pointerId };
    (grip.press ?? grip.slide)?.(this.#drag.from);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerId !== this.#drag?.pointer) return;
    const [drag, to] = [this.#drag, this.#pointOf(event)];
    drag.grip.slide?.(to);
    // A pointer that has leapt past a limit gets as far as is allowed.
    for (const share of [1, 0.5, 0.25, 0.1]) {
      const by = /** @type {Point} */ (drag.by.map((so, axis) => so + (to[axis] - drag.from[axis] - so) * share));
      const edits = drag.grip.edits?.(by);
      if (!edits || JSON.stringify(edits) === JSON.stringify(drag.allowed)) return;
      if (rehearse(edits)) return void Object.assign(drag, { by, allowed: edits });
    }
  }

  #release() {
    const allowed = this.#drag?.allowed;
    this.#drag = undefined;
    if (allowed) apply(...allowed);
    else state.render(true);
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    const [grip, way, step] = [this.#gripOf(event), ARROWS[event.key], event.shiftKey ? 5 : 1];
    if (way && grip?.edits) apply(...grip.edits([way[0] * step, way[1] * step]));
    else if (way && grip?.slide) grip.slide([state.tick + way[0] * step, 0]);
    else if (["Enter", " "].includes(event.key)) grip?.press?.([state.tick, 0]);
    else return;
    event.preventDefault();
  }
}
