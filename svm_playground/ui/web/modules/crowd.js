// Many points, kept as one image from frame to frame. Only the places that changed are painted again.

import {stampMarkers} from "./marks.js";

const FEWEST = 400;  // points. Fewer are quick to paint one by one.
const MOST_PATCHES = 20;
const REACH = 16;  // pixels from a point's centre, beyond the edge of any mark

export class Crowd {
  pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  /** @type {Scatter[]} */
  traces = [];
  look = "";

  /** @param {Scatter[]} traces */
  static among(traces) {
    const points = traces.filter(trace => trace.meta?.role === "points");
    return points.reduce((count, {x}) => count + x.length, 0) >= FEWEST ? points : [];
  }

  /**
   * @param {CanvasRenderingContext2D} target
   * @param {Scatter[]} traces
   * @param {ToPixels[]} axes
   */
  paint(target, traces, axes) {
    const {pen} = this, {width, height} = target.canvas;
    const looks = traces.map(({x, marker, opacity}) => [x.length, marker, opacity]);
    const look = JSON.stringify([width, height, axes.map(axis => [axis(0), axis(1)]), looks]);
    const changed = look === this.look ? this.changedSpots(traces) : null;
    if (!changed || changed.length > MOST_PATCHES) {
      Object.assign(pen.canvas, {width, height});  // which also clears it
      for (const trace of traces) stampMarkers(pen, trace, axes);
    } else {
      for (const spot of changed) this.patch(spot, traces, axes);
    }
    [this.look, this.traces] = [look, traces.map(trace => ({...trace, x: [...trace.x], y: [...trace.y]}))];
    target.resetTransform();
    target.drawImage(pen.canvas, 0, 0);
  }

  /**
   * Where points were, and where they are now.
   * @param {Scatter[]} traces
   */
  changedSpots(traces) {
    /** @type {Pair[]} */
    const spots = [];
    traces.forEach(({x, y}, t) => {
      const was = this.traces[t];
      x.forEach((_, k) => Object.is(x[k], was.x[k]) && Object.is(y[k], was.y[k]) || spots.push([was.x[k], was.y[k]], [x[k], y[k]]));
    });
    return spots;
  }

  /**
   * @param {Pair} spot
   * @param {Scatter[]} traces
   * @param {ToPixels[]} axes
   */
  patch(spot, traces, axes) {
    const {pen} = this, reach = Math.ceil(devicePixelRatio * REACH);
    const [a, b] = axes.map((axis, k) => Math.round(devicePixelRatio * axis(spot[k])));
    pen.save();
    pen.beginPath();
    pen.rect(a - reach, b - reach, 2 * reach, 2 * reach);
    pen.clip();
    pen.clearRect(a - reach, b - reach, 2 * reach, 2 * reach);
    for (const trace of traces) {
      stampMarkers(pen, trace, axes, (x, y) => Math.max(Math.abs(x - a), Math.abs(y - b)) < 2 * reach);
    }
    pen.restore();
  }
}
