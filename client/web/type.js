// Text that the game's own typefaces lack, in the browser's.

const MEASURING_PIXELS = 100;
const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));

/** @param {number} pixelsPerEm */
function useFont(pixelsPerEm) {
  context.font = `600 ${pixelsPerEm}px sans-serif`;
}

/** @param {string} text */
export function widthEms(text) {
  useFont(MEASURING_PIXELS);
  return context.measureText(text).width / MEASURING_PIXELS;
}

/**
 * @param {string} text
 * @param {number} pixelsPerEm
 * @param {Int32Array} area Left, top, width and height, from the pen.
 * @returns {Uint8Array} How much of each pixel is covered, row by row.
 */
export function coverage(text, pixelsPerEm, [left, top, width, height]) {
  Object.assign(context.canvas, { width, height });
  useFont(pixelsPerEm);
  context.fillRect(0, 0, width, height);
  context.fillStyle = "white";
  context.fillText(text, -left, -top);
  const { data } = context.getImageData(0, 0, width, height);
  // An emoji keeps its colours. Going by brightness leaves its dark lines as holes.
  return Uint8Array.from({ length: width * height }, (_, pixel) => Math.max(...data.subarray(4 * pixel, 4 * pixel + 3)));
}
