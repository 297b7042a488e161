// Two thumbs on a touch screen: the left on the stick, and the right on the buttons.

const PUSHES = { left: [-35, 0], right: [35, 0], up: [0, -40], down: [0, 40], "far left": [-80, 0], "far right": [80, 0] };
const [LEFT, RIGHT] = [0, 1];

export class Thumbs {
  #down = new Map();

  /** The controls must be on screen. */
  static async of(player) {
    const places = {};
    for (const label of ["JUMP", "CROUCH", "BLOCK", "PUNCH", "KICK", "SPECIAL", "HEAVY", "THROW"]) places[label] = await player.find(label);
    const stick = { x: places.JUMP.x, y: (places.JUMP.y + places.CROUCH.y) / 2 };
    return Object.assign(new Thumbs(), { player, places, stick, devTools: await player.page.context().newCDPSession(player.page) });
  }

  /** Pushes the stick, or with no way lets it go. */
  async push(way) {
    if (!way) return this.#lift(LEFT);
    if (!this.#down.has(LEFT)) await this.#put(LEFT, this.stick);
    await this.#put(LEFT, { x: this.stick.x + PUSHES[way][0], y: this.stick.y + PUSHES[way][1] });
  }

  /** Puts the right thumb on a button, or slides it there. With no label, it is lifted. */
  hold(label) {
    return label ? this.#put(RIGHT, this.places[label]) : this.#lift(RIGHT);
  }

  /** Taps a button, and lets this many ticks pass. The player's clock must have been taken. */
  async tap(label, ticks) {
    await this.hold(label);
    await this.hold();
    await this.player.advance(ticks, 14);
  }

  #put(id, { x, y }) {
    const type = this.#down.has(id) ? "touchMove" : "touchStart";
    return this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.#down.set(id, { id, x, y }).values()] });
  }

  async #lift(id) {
    const point = this.#down.get(id);
    if (this.#down.delete(id)) await this.devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [point] });
  }
}
