// Paints what lies between a figure's axes as plotly would, but within one frame of the screen.

import {colouring, inkOf} from "./colours.js";
import {markFor} from "./marks.js";

/** @typedef {(value: number) => number} ToPixels */

/**
 * It knows heatmaps, lines, markers and notes, on one pair of linear axes with given ranges.
 * @param {Figure} figure
 */
export function canPaint({data, layout}) {
  const isPlain = [layout.xaxis, layout.yaxis].every(axis => axis?.range && !axis.type);
  return isPlain && data.every(({type}) => type === "scatter" || type === "heatmap");
}

/**
 * @param {number | number[]} value one for all points, or one for each
 * @param {number} k
 */
function own(value, k) {
  return typeof value === "number" ? value : value[k];
}

export class Painter {
  cells = document.createElement("canvas");
  /** @type {ToPixels} */
  across = x => x;
  /** @type {ToPixels} */
  up = y => y;

  /** @param {CanvasRenderingContext2D} pen */
  constructor(pen) {
    this.pen = pen;
  }

  /**
   * @param {Figure} figure
   * @param {ToPixels[]} axes
   */
  paint({data, layout}, axes) {
    const {pen} = this, {width, height} = pen.canvas;
    [this.across, this.up] = axes;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width / devicePixelRatio, height / devicePixelRatio);
    for (const trace of data) if (trace.type === "heatmap") this.apart(trace, () => this.heatmap(trace));
    for (const trace of data) if (trace.type === "scatter") this.apart(trace, () => this.scatter(trace));
    for (const note of layout.annotations ?? []) this.apart(note, () => this.note(note, layout.font));
  }

  /**
   * @param {{opacity?: number}} part
   * @param {() => void} paint
   */
  apart({opacity = 1}, paint) {
    this.pen.save();
    this.pen.globalAlpha = opacity;
    if (opacity) paint();
    this.pen.restore();
  }

  /** @param {Heatmap} trace */
  heatmap({z, x0, dx, y0, dy, zmin, zmax, colorscale}) {
    const {cells, across, up} = this, colourOf = colouring(colorscale, zmin, zmax);
    const image = new ImageData(z[0].length, z.length), {width, height, data} = image;
    let at = 0;
    for (let row = height - 1; row >= 0; row--) {
      for (const value of z[row]) for (const channel of colourOf(value)) data[at++] = channel;
    }
    Object.assign(cells, {width, height}).getContext("2d")?.putImageData(image, 0, 0);
    const [left, right] = [-0.5, width - 0.5].map(k => across(x0 + k * dx));
    const [bottom, top] = [-0.5, height - 0.5].map(k => up(y0 + k * dy));
    this.pen.drawImage(cells, left, top, right - left, bottom - top);
  }

  /** @param {Scatter} trace */
  scatter(trace) {
    if (trace.mode === "lines") this.line(trace);
    else if (trace.marker) this.markers(trace, trace.marker);
  }

  /** @param {Scatter} trace */
  line({x, y, line, fill, fillcolor = ""}) {
    const {pen, across, up} = this, path = new Path2D();
    x.forEach((_, k) => isNaN(x[k]) || path[isNaN(x[k - 1]) ? "moveTo" : "lineTo"](across(x[k]), up(y[k])));
    if (fill === "toself") path.closePath();
    if (fill) {
      const area = new Path2D(path);
      if (fill === "tozeroy") for (const k of [x.length - 1, 0]) area.lineTo(across(x[k]), up(0));
      pen.fillStyle = fillcolor;
      pen.fill(area);
    }
    Object.assign(pen, {strokeStyle: line?.color, lineWidth: line?.width, miterLimit: 2});
    pen.setLineDash(line?.dash === "dot" ? [3, 3] : line?.dash?.match(/[\d.]+/g)?.map(Number) ?? []);
    pen.stroke(path);
  }

  /**
   * @param {Scatter} trace
   * @param {Marker} marker
   */
  markers({x, y}, marker) {
    const {pen, across, up} = this, {symbol = "circle", size, line = {width: 0}} = marker;
    const {opacity = Array.isArray(size) ? 0.7 : 1} = marker;  // as plotly has it
    const [fill, edge] = [marker, line].map(inkOf), ratio = devicePixelRatio, whole = pen.globalAlpha;
    const edgeWidth = ratio * line.width;
    /** @param {number} k */
    const markOf = k => markFor({symbol, size: ratio * own(size, k), fill: fill(k), edge: edge(k), edgeWidth});
    const shared = [size, marker.color, line.color].some(Array.isArray) ? null : markOf(0);
    pen.resetTransform();
    for (let k = 0; k < x.length; k++) {
      if (isNaN(x[k])) continue;
      pen.globalAlpha = whole * own(opacity, k);
      (shared ?? markOf(k)).stamp(pen, ratio * across(x[k]), ratio * up(y[k]));
    }
  }

  /**
   * @param {Note} note
   * @param {{family: string, size: number, color: string}} usualFont
   */
  note({x, y, text, xshift = 0, yshift = 0, textangle = 0, xanchor, bgcolor, borderpad = 1, font}, usualFont) {
    const {pen} = this, {family, size, color} = {...usualFont, ...font}, words = text.replace(/<\/?b>/g, "");
    pen.font = `${words === text ? "" : "bold"} ${size}px ${family}`;
    const halfWidth = pen.measureText(words).width / 2 + borderpad, halfHeight = 0.65 * size + borderpad;
    pen.translate(this.across(x) + xshift + (xanchor === "left" ? halfWidth + 1 : 0), this.up(y) - yshift);
    pen.rotate(textangle * Math.PI / 180);
    pen.fillStyle = bgcolor ?? "transparent";
    pen.fillRect(-halfWidth, -halfHeight, 2 * halfWidth, 2 * halfHeight);
    Object.assign(pen, {fillStyle: color, textAlign: "center"});
    pen.fillText(words, 0, 0.35 * size);
  }
}
