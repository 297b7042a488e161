// Measurements of the running game that both the tests and the benchmarks take.

/** From the next load, counts WebGL's draw calls and shader work in `window.counts`, and keeps the wasm's memory. */
export function countWork(player) {
  return player.page.addInitScript(() => {
    window.counts = { draws: 0, shapes: 0, shaders: 0, programs: new Set() };
    const gl = WebGL2RenderingContext.prototype;
    const hook = (name, note) => {
      const native = gl[name];
      gl[name] = function (...args) { return note.call(this, ...args), native.apply(this, args); };
    };
    for (const name of ["compileShader", "linkProgram"]) hook(name, () => window.counts.shaders++);
    hook("useProgram", (program) => program && window.counts.programs.add(program));
    for (const name of ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) {
      hook(name, (_mode, _first, _count, instances = 0) => (window.counts.draws++, (window.counts.shapes += instances)));
    }
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...args) => {
      const loaded = await instantiate(...args);
      window.wasmMemory = loaded.instance.exports.memory;
      return loaded;
    };
  });
}

/** With the clock taken, plays frames at a display's rate, and gives each one's draw calls and shapes. */
export function playFrames(player, count, hertz = 60) {
  return player.page.evaluate(async ([count, hertz]) => {
    const frames = [];
    await new Promise(requestAnimationFrame);
    while (frames.length < count) {
      Object.assign(window.counts, { draws: 0, shapes: 0 });
      window.clockMs += 1000 / hertz;
      await new Promise(requestAnimationFrame);
      frames.push({ draws: window.counts.draws, shapes: window.counts.shapes });
    }
    return frames;
  }, [count, hertz]);
}

/**
 * With the clock taken, in Training and in Neon: how many frames begin between a real key going down
 * and the block's blue arc being on the canvas. 1 is the very next.
 */
export async function framesToAnswer(player, hertz) {
  const answered = player.page.evaluate(async (hertz) => {
    const canvas = document.getElementById("game");
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
    const blueInFront = () => {
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(canvas.width * 0.29, canvas.height * 0.55, canvas.width * 0.04, canvas.height * 0.17);
      return data.filter((blue, byte) => byte % 4 === 2 && blue > 235 && data[byte - 2] < 190 && data[byte - 1] > 150).length;
    };
    let [frames, before] = [undefined, 0];
    addEventListener("keydown", () => (frames = 0), { once: true, capture: true });
    // The canvas can be read only straight after the game's own frame.
    const requestFrame = window.requestAnimationFrame;
    await new Promise((done) => {
      window.requestAnimationFrame = (draw) => requestFrame((time) => {
        window.clockMs += 1000 / hertz;
        draw(time);
        if (frames === undefined) [before, window.isListening] = [blueInFront(), true];
        else if (++frames > 9 || blueInFront() > before + 3) done();
      });
    });
    window.requestAnimationFrame = requestFrame;
    return frames;
  }, hertz);
  await player.page.waitForFunction(() => window.isListening, null, { polling: 10 });
  await player.keys.down("KeyS");
  const frames = await answered;
  await player.keys.up("KeyS");
  await player.advance(36, 12);
  await player.page.evaluate(() => (window.isListening = false));
  return frames;
}
