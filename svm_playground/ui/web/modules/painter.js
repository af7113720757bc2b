// Paints what lies between a figure's axes as plotly would, but within one frame of the screen.

import {colouring} from "./colours.js";
import {Crowd} from "./crowd.js";
import {thinned} from "./lines.js";
import {stampMarkers} from "./marks.js";

/**
 * It knows heatmaps, lines, markers and notes, on one pair of linear axes with given ranges.
 * @param {Figure} figure
 */
export function canPaint({data, layout}) {
  const isPlain = [layout.xaxis, layout.yaxis].every(axis => axis?.range && !axis.type);
  return isPlain && data.every(({type}) => type === "scatter" || type === "heatmap");
}

/** @type {Record<string, string>} as `literal` in picture/theme.py writes them */
const ESCAPES = {"&amp;": "&", "&lt;": "<", "&gt;": ">", "&#37;": "%", "&#36;": "$"};

/** @param {string} text */
const unescaped = text => text.replace(/&#?\w+;/g, escape => ESCAPES[escape] ?? escape);

export class Painter {
  cells = document.createElement("canvas");
  crowd = new Crowd();
  /** @type {ToPixels} */
  across = x => x;
  /** @type {ToPixels} */
  up = y => y;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} [ratio] the pen's pixels for each of the page's, unless that is as on the screen
   */
  constructor(pen, ratio) {
    this.pen = pen;
    this.ratio = ratio;
  }

  /**
   * @param {Figure} figure
   * @param {ToPixels[]} axes
   */
  paint({data, layout}, axes) {
    const {pen, ratio = devicePixelRatio} = this, [width, height] = [pen.canvas.width / ratio, pen.canvas.height / ratio];
    [this.across, this.up] = axes;
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, width, height);
    for (const trace of data) if (trace.type === "heatmap") this.apart(trace, () => this.heatmap(trace));
    const crowd = Crowd.among(data.filter(trace => trace.type === "scatter"));
    for (const trace of data) {
      if (trace.type === "image") this.apart(trace, () => pen.drawImage(trace.image, 0, 0, width, height));
      else if (trace.type !== "scatter") continue;
      else if (trace === crowd[0]) this.apart({}, () => this.crowd.paint(pen, crowd, axes));
      else if (trace.mode === "lines") this.apart(trace, () => this.line(trace));
      else if (!crowd.includes(trace)) this.apart(trace, () => stampMarkers(pen, trace, axes, undefined, ratio));
    }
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
    const image = new ImageData(z[0].length, z.length), {width, height} = image;
    const pixels = new Uint32Array(image.data.buffer);
    for (let row = 0; row < height; row++) {
      for (let k = 0; k < width; k++) pixels[(height - 1 - row) * width + k] = colourOf(z[row][k]);
    }
    Object.assign(cells, {width, height}).getContext("2d")?.putImageData(image, 0, 0);
    const [left, right] = [-0.5, width - 0.5].map(k => across(x0 + k * dx));
    const [bottom, top] = [-0.5, height - 0.5].map(k => up(y0 + k * dy));
    this.pen.drawImage(cells, left, top, right - left, bottom - top);
  }

  /** @param {Scatter} trace */
  line({x, y, line, fill, fillcolor = ""}) {
    const {pen, across, up} = this, path = new Path2D();
    for (const piece of thinned(x.map(across), y.map(up))) {
      piece.forEach(([a, b], k) => k ? path.lineTo(a, b) : path.moveTo(a, b));
    }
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
   * @param {Note} note
   * @param {{family?: string, size: number, color: string}} usualFont
   */
  note({x, y, text, xshift = 0, yshift = 0, textangle = 0, xanchor, bgcolor, borderpad = 1, font}, usualFont) {
    const {pen} = this, {family = "sans-serif", size, color} = {...usualFont, ...font}, words = unescaped(text.replace(/<\/?b>/g, ""));
    pen.font = `${text.includes("<b>") ? "bold" : ""} ${size}px ${family}`;
    const halfWidth = pen.measureText(words).width / 2 + borderpad, halfHeight = 0.65 * size + borderpad;
    pen.translate(this.across(x) + xshift + (xanchor === "left" ? halfWidth + 1 : 0), this.up(y) - yshift);
    pen.rotate(textangle * Math.PI / 180);
    pen.fillStyle = bgcolor ?? "transparent";
    pen.fillRect(-halfWidth, -halfHeight, 2 * halfWidth, 2 * halfHeight);
    Object.assign(pen, {fillStyle: color, textAlign: "center"});
    pen.fillText(words, 0, 0.35 * size);
  }
}
