// Draws the game's shapes with WebGL2. `paint/gpu/desktop.rs` does the same through wgpu, with the same shaders.

import { showCrash } from "./browser.js";
import { element } from "./cover.js";
import programs from "./shaders.js";

/** An `Instance` of `paint/instance.rs`: the number of floats in each attribute, and then two colours of four bytes. */
const [FLOATS, COLORS, INSTANCE_BYTES] = [[4, 4, 4, 4, 4, 4], 2, 104];
const [CORNERS, CORNER_LOCATION] = [Float32Array.of(-1, -1, 1, -1, -1, 1, 1, 1), 8];
/** A little under a thirtieth of a second, so that rounding does not make a 60 Hz display skip two frames. */
const RESTING_FRAME_MS = 32.5;

const canvas = /** @type {HTMLCanvasElement} */ (element("game"));
/** @type {Renderer} */
let renderer;
/** @type {Renderer | undefined} One that was made while the game was downloading, and is still unused. */
let prepared;
canvas.addEventListener("webglcontextlost", () => (prepared = undefined));

function context() {
  return canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
}

class Renderer {
  isFirstFrame = true;
  masksSize = "";
  drawnAtMs = -Infinity;

  constructor() {
    const gl = context();
    if (!gl) throw new Error("the graphics could not be started");
    this.gl = gl;
    this.shade = this.link(programs.shade);
    this.print = this.link(programs.print);
    this.negate = this.link(programs.negate);

    this.atlas = this.createTexture(gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    // Ink's shapes are drawn into this image, which the print shader then reads.
    this.masks = this.createTexture(gl.NEAREST);
    this.masksTarget = gl.createFramebuffer();
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, CORNERS, gl.STATIC_DRAW);
    this.screenLayout = this.createLayout();
    this.shapesLayout = this.createLayout();
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    for (let location = 0, offset = 0; location < FLOATS.length + COLORS; location++) {
      const isColor = location >= FLOATS.length;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, isColor ? 4 : FLOATS[location], isColor ? gl.UNSIGNED_BYTE : gl.FLOAT, isColor, INSTANCE_BYTES, offset);
      gl.vertexAttribDivisor(location, 1);
      offset += isColor ? 4 : 4 * FLOATS[location];
    }
  }

  /** @param {{ vertex: string, fragment: string }} sources */
  link({ vertex, fragment }) {
    const [gl, program] = [this.gl, this.gl.createProgram()];
    for (const [kind, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]])) {
      const shader = gl.createShader(kind);
      // There is none if the context has just been lost.
      if (!shader) continue;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) throw new Error(`a shader was refused: ${gl.getProgramInfoLog(program)}`);
    return program;
  }

  /** @param {number} filter */
  createTexture(filter) {
    const [gl, texture] = [this.gl, this.gl.createTexture()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, filter);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    return texture;
  }

  /** A vertex array that reads its corners from the buffer that is bound. It is left bound itself. */
  createLayout() {
    const [gl, layout] = [this.gl, this.gl.createVertexArray()];
    gl.bindVertexArray(layout);
    gl.enableVertexAttribArray(CORNER_LOCATION);
    gl.vertexAttribPointer(CORNER_LOCATION, 2, gl.FLOAT, false, 0, 0);
    return layout;
  }

  /** Makes the masks the target, at the size of the canvas. */
  drawToMasks() {
    const [{ gl }, { width, height }] = [this, canvas];
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.masksTarget);
    if (this.masksSize === `${width} ${height}`) return;
    this.masksSize = `${width} ${height}`;
    gl.bindTexture(gl.TEXTURE_2D, this.masks);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.masks, 0);
  }

  /**
   * @param {number} shapes How many.
   * @param {boolean} printed
   * @param {boolean} negative
   */
  draw(shapes, printed, negative) {
    const { gl } = this;
    if (printed) this.drawToMasks();
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.useProgram(this.shade);
    gl.bindTexture(gl.TEXTURE_2D, this.atlas);
    gl.bindVertexArray(this.shapesLayout);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, shapes);

    gl.bindVertexArray(this.screenLayout);
    if (printed) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.bindTexture(gl.TEXTURE_2D, this.masks);
      gl.disable(gl.BLEND);
      gl.useProgram(this.print);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    if (negative) {
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE_MINUS_DST_COLOR, gl.ZERO);
      gl.useProgram(this.negate);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
  }
}

export function hasWebGl2() {
  return context() !== null;
}

/** Compiles the shaders, which need not wait for the wasm. */
export function prepareRenderer() {
  prepared = new Renderer();
}

/** @param {number} atlasPixels It is called again whenever a lost context has been restored. */
export function openRenderer(atlasPixels) {
  try {
    [renderer, prepared] = [prepared ?? new Renderer(), undefined];
  } catch (error) {
    showCrash(String(error));
    throw error;
  }
  const { gl, atlas } = renderer;
  gl.bindTexture(gl.TEXTURE_2D, atlas);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8, atlasPixels, atlasPixels);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {Uint8Array} distances
 */
export function writeAtlas(x, y, width, height, distances) {
  const { gl, atlas } = renderer;
  gl.bindTexture(gl.TEXTURE_2D, atlas);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RED, gl.UNSIGNED_BYTE, distances);
}

/** When the display's present frame began. */
function frameTimeMs() {
  return Number(document.timeline.currentTime);
}

/** A canvas that is not drawn keeps its picture, and costs the GPU nothing. */
export function isDueAtRest() {
  return frameTimeMs() - renderer.drawnAtMs >= RESTING_FRAME_MS;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {Uint8Array} shapes
 * @param {Float32Array} press
 * @param {boolean} printed
 * @param {boolean} negative
 */
export function drawFrame(width, height, shapes, press, printed, negative) {
  const { gl } = renderer;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  gl.viewport(0, 0, width, height);
  gl.bufferData(gl.ARRAY_BUFFER, shapes, gl.STREAM_DRAW);
  gl.bufferData(gl.UNIFORM_BUFFER, press, gl.STREAM_DRAW);
  // A driver finishes compiling a shader when it is first used, which must not be in a fight.
  if (renderer.isFirstFrame) renderer.draw(shapes.length / INSTANCE_BYTES, true, true);
  Object.assign(renderer, { isFirstFrame: false, drawnAtMs: frameTimeMs() });
  renderer.draw(shapes.length / INSTANCE_BYTES, printed, negative);
}
