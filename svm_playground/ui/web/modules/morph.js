// One frame of the way from a flat picture to its unfolded one. picture/unfolding_film.py sends both ends.

import {rowByRow} from "./raster.js";

const MOVING_PIXELS = 3e4, STILL_PIXELS = 4e5;  // that the sheet is painted with. Its colours are soft.
const ARRIVAL = 0.86;  // All has arrived at this time. Then the sheet gives way to the whole space.

/**
 * From 0 to 1 between two times, gently at both ends.
 * @param {number} time
 * @param {number} start
 * @param {number} end
 */
function eased(time, start, end) {
  const share = Math.min(Math.max((time - start) / (end - start), 0), 1);
  return share * share * (3 - 2 * share);
}

/**
 * A function from a trace's two ends to its vertices' pixels at a time between 0 and 1.
 * @param {Pick<Unfolding, "window" | "hasEqualScale" | "turn">} film
 * @param {ToPixels[]} axes of the unfolded picture
 * @param {number[]} size
 * @param {number} time
 * @returns {(x: Numbers, y: Numbers, toX: Numbers, toY: Numbers) => {x: number[], y: number[]}}
 */
export function mover({window: [left, right, bottom, top], hasEqualScale, turn}, [across, up], [width, height], time) {
  const scales = [width / (right - left), height / (top - bottom)];
  const [scaleX, scaleY] = hasEqualScale ? scales.map(() => Math.min(...scales)) : scales;
  // The sheet is mostly turned before it bends, so that the eye has one motion to follow at a time.
  const effort = Math.abs(turn) / Math.PI, turning = eased(time, 0, 0.25 + 0.2 * effort), share = eased(time, 0.25 * effort, ARRIVAL);
  const [a, b] = [Math.cos, Math.sin].map(wave => (1 - share) * wave(turning * turn));
  const [c, d] = [Math.cos, Math.sin].map(wave => share * wave((turning - 1) * turn));
  const [x0, y0, dx, dy] = [across(0) - width / 2, height / 2 - up(0), across(1) - across(0), up(0) - up(1)];
  return (xs, ys, toX, toY) => {
    const x = [], y = [];
    for (let k = 0; k < xs.length; k++) {
      const u = scaleX * (xs[k] - (left + right) / 2), v = scaleY * (ys[k] - (bottom + top) / 2);
      const p = x0 + dx * toX[k], q = y0 + dy * toY[k];
      x.push(width / 2 + a * u - b * v + c * p - d * q);
      y.push(height / 2 - (b * u + a * v + d * p + c * q));
    }
    return {x, y};
  };
}

/**
 * The traces to paint, in pixels.
 * @param {Figure & {film: Unfolding}} figure the unfolded one
 * @param {import("./overlay.js").Overlay} overlay
 * @param {import("./raster.js").Raster} raster
 * @param {number} time
 * @param {boolean} isStill
 * @returns {Figure["data"]}
 */
export function frameAt({data, film}, {axes, size}, raster, time, isStill) {
  const move = mover(film, axes, size, time), arrived = eased(time, ARRIVAL - 0.06, 1), [across, up] = axes;
  /** @type {<T extends {opacity?: number}>(trace: T, share: number) => T} */
  const faded = (trace, share) => ({...trace, meta: null, opacity: share * (trace.opacity ?? 1)});
  const moved = (/** @type {Going} */ trace) => ({...trace, ...move(trace.x, trace.y, trace.to.x, trace.to.y)});

  raster.clear(size, isStill ? STILL_PIXELS : MOVING_PIXELS);
  if (film.sheet) {
    const {x, y, to, values = []} = film.sheet, pixels = move(rowByRow(x), rowByRow(y), rowByRow(to.x), rowByRow(to.y));
    // Where the sheet folds over itself, the stronger colour shows.
    raster.add({...film.sheet, isSolid: true}, [pixels.x, pixels.y, rowByRow(values).map(value => -Math.abs(value))], false);
  }
  const stay = mover(film, axes, size, 0);
  return [
    ...data.filter(trace => trace.type === "heatmap").map(({x0, dx, y0, dy, ...rest}) => {
      return faded({...rest, x0: across(x0), dx: across(x0 + dx) - across(x0), y0: up(y0), dy: up(y0 + dy) - up(y0)}, arrived);
    }),
    faded(raster.finish(), 1 - arrived),
    faded(moved(film.grid), 0.75 * eased(time, 0, 0.08) * (1 - arrived)),
    ...film.leaving.map(trace => faded({...trace, ...stay(trace.x, trace.y, trace.x, trace.y)}, 0.25 * (1 - eased(time, 0, 0.2)))),
    ...film.marks.map(moved),
    ...film.lines.map(trace => faded(moved(trace), 1 - arrived)),
    ...data.filter(trace => trace.type === "scatter").filter(trace => trace.mode === "lines").map(trace => {
      return faded({...trace, x: trace.x.map(across), y: trace.y.map(up)}, arrived);
    }),
  ];
}
