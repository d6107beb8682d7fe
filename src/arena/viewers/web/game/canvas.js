// A canvas that is sharp at any size and pixel density.

/**
 * Clears `canvas` and returns a pen that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = font(10);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return pen;
}

/** @param {number} pixels */
export const font = (pixels) => `${pixels}px system-ui, "Liberation Sans", sans-serif`;

/**
 * Adds a line to the current path.
 * @param {CanvasPath} pen
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
export function line(pen, from, to) {
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
}
