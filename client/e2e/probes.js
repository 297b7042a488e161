// Measurements of the running game that both the tests and the benchmarks take.

/** From the next load, counts WebGL's draw calls and shader work in `window.counts`, and keeps the wasm's memory. */
export function countWork(player) {
  return player.page.addInitScript(() => {
    window.counts = { draws: 0, shapes: 0, shaders: 0, programs: new Set(), frameTimes: new Set() };
    const gl = WebGL2RenderingContext.prototype;
    const hook = (name, note) => {
      const native = gl[name];
      gl[name] = function (...args) { return note.call(this, ...args), native.apply(this, args); };
    };
    for (const name of ["compileShader", "linkProgram"]) hook(name, () => window.counts.shaders++);
    hook("useProgram", (program) => program && window.counts.programs.add(program));
    hook("drawArraysInstanced", () => window.counts.frameTimes.add(document.timeline.currentTime));
    for (const name of ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) {
      hook(name, (_mode, _first, _count, instances = 0) => (window.counts.draws++, (window.counts.shapes += instances)));
    }
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => {
      const loaded = await instantiate(...args);
      window.wasmMemory = loaded.exports.memory;
      return loaded;
    };
  });
}

/** From the next load, every shape adds 1 to the red of each pixel that it shades, so that the GPU does the counting. */
export function countFragments(player) {
  return player.page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { shaderSource, drawArraysInstanced } = gl;
    gl.shaderSource = function (shader, source) {
      const shadesShapes = this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER && source.includes("to_outline");
      const counter = "#version 300 es\nout highp vec4 color; void main() { color = vec4(1.0 / 255.0, 0.0, 0.0, 0.0); }";
      shaderSource.call(this, shader, shadesShapes ? counter : source);
    };
    gl.drawArraysInstanced = function (mode, first, corners, shapes) {
      drawArraysInstanced.call(this, mode, first, corners, shapes);
      if (!window.tellFragments || shapes < 2) return;
      const { width, height } = this.canvas;
      const pixels = new Uint8Array(4 * width * height);
      this.bindFramebuffer(this.READ_FRAMEBUFFER, this.getParameter(this.DRAW_FRAMEBUFFER_BINDING));
      this.readPixels(0, 0, width, height, this.RGBA, this.UNSIGNED_BYTE, pixels);
      let fragments = 0;
      for (let red = 0; red < pixels.length; red += 4) fragments += pixels[red];
      window.tellFragments(fragments / (width * height));
    };
  });
}

/** With fragments counted and the clock taken: how many there are for each pixel of the screen, as the mean and the most of these frames. */
export function measureOverdraw(player, frames = 1, ticksPerFrame = 0) {
  return player.page.evaluate(async ([frames, ticksPerFrame]) => {
    const counts = [];
    window.isPainting = true;
    while (counts.length < frames) {
      window.clockMs += (ticksPerFrame * 1000) / 120;
      counts.push(await new Promise((tell) => (window.tellFragments = tell)));
    }
    Object.assign(window, { isPainting: false, tellFragments: undefined });
    return { mean: counts.reduce((sum, count) => sum + count) / frames, most: Math.max(...counts) };
  }, [frames, ticksPerFrame]);
}

/** The same for each of `fights`, by name, over the three seconds that follow its `tick`. */
export async function measureOverdrawOf(player, fights) {
  const measured = [];
  for (const [name, { link, tick }] of Object.entries(fights)) {
    await player.page.goto("about:blank");
    await (await player.open(link)).advance(tick, 28);
    measured.push({ name, ...(await measureOverdraw(player, 60, 6)) });
  }
  return measured;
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
