// Paints a film picture by picture, out of sight and at one size for every screen.

import {element} from "./elements.js";
import {frameAt} from "./morph.js";
import {emptied, Overlay} from "./overlay.js";
import {canPaint, Painter} from "./painter.js";
import {Plot} from "./plot.js";
import {Raster} from "./raster.js";

const WIDTH = 720, HEIGHT = 570, RATIO = 4 / 3;  // The file is 960 pixels wide.
const ASPECT = 1.21;  // of what lies between the axes
const CAPTION_LINES = 3, LINE = 20;  // under a lift, and pixels
const STEP_MS = 50, PAUSE_MS = 1800;
const UNFOLD_STEPS = 64, MOST_STEPS = 140;
const CLEAR = "rgba(0,0,0,0)";

/** @typedef {import("./canvas.js").Canvas} Canvas */
/** @typedef {{figure: Figure, paint(): void, caption?: string, ms: number}} Shot */

/**
 * Tell whether the canvas has a film that can be recorded, apart from Unfold.
 * @param {Canvas} canvas
 */
export function hasLift(canvas) {
  const figure = canvas.message.has_player && canvas.film?.script.smooth && canvas.figure();
  return Boolean(figure && (figure.layout.space || canPaint(figure)));
}

export class Recorder {
  sheet = document.createElement("canvas");  // for what lies between the axes
  painter = new Painter(/** @type {CanvasRenderingContext2D} */ (this.sheet.getContext("2d")), RATIO);
  surround = {drawn: "", image: new Image()};

  /** @param {Canvas} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.message = canvas.message;  // The visitor may go on to another picture meanwhile.
    this.stage = element("div", document.body, {style: `position: fixed; left: -200vw; width: ${WIDTH}px; height: ${HEIGHT}px; --svm-scale: 1`});
    this.plot = new Plot(this.stage, () => {});
    this.overlay = new Overlay(this.plot, this.stage);
  }

  /**
   * Return the pictures, and how long each shows.
   * @param {(share: number) => void} report
   */
  async record(report) {
    const {film} = this.message, shots = film ? this.lift(film) : this.unfolding(), pictures = [], times = [];
    try {
      for (const [k, shot] of shots.entries()) {
        const {ms, ...rest} = shot();
        pictures.push(await this.picture(rest));
        times.push(ms);
        report(k / shots.length);
      }
    } finally {
      Plotly.purge(this.plot.div);
      this.stage.remove();
    }
    return {pictures, times};
  }

  /** @returns {(() => Shot)[]} */
  unfolding() {
    const raster = new Raster();
    return Array.from({length: UNFOLD_STEPS + 1}, (_, k) => () => {
      const figure = /** @type {Figure & {film: Unfolding}} */ (this.plot.decoded(this.message.figure, 0, true));
      for (const axis of k < UNFOLD_STEPS ? [figure.layout.xaxis, figure.layout.yaxis] : []) {
        Object.assign(axis, {showticklabels: false, ticks: "", title: {text: ""}});  // They hold only at the end.
      }
      if (k < UNFOLD_STEPS) Object.assign(figure.layout, {annotations: [], title: {text: ""}});
      figure.film.window = coveredWindow(figure.film);
      const paint = () => {
        const data = frameAt(figure, this.overlay, raster, k / UNFOLD_STEPS, true);
        this.painter.paint({data, layout: {}}, [x => x, y => y]);
      };
      return {figure, paint, ms: k % UNFOLD_STEPS ? STEP_MS : PAUSE_MS};
    });
  }

  /**
   * @param {Film} film
   * @returns {(() => Shot)[]}
   */
  lift({captions}) {
    const last = captions.length - 1, steps = Math.min(Math.floor(MOST_STEPS / last), 24);
    const {space} = this.canvas, {angles} = space;
    return Array.from({length: last * steps + 1}, (_, k) => () => {
      const figure = this.plot.decoded(this.message.figure, k / steps, true);
      const paint = () => figure.layout.space
        ? space.paint(figure, this.painter, true, this.overlay.size, angles)
        : this.painter.paint(figure, this.overlay.axes);
      return {figure, paint, caption: captions[Math.ceil(k / steps)], ms: k % steps ? STEP_MS : PAUSE_MS};
    });
  }

  /**
   * @param {Omit<Shot, "ms">} shot
   * @returns {Promise<Blob>}
   */
  async picture({figure, paint, caption}) {
    const surround = await this.surroundOf(figure), [across, up] = /** @type {[Axis, Axis]} */ (this.plot.axes);
    Object.assign(this.sheet, {width: RATIO * across._length, height: RATIO * up._length});
    paint();
    const page = new OffscreenCanvas(RATIO * WIDTH, RATIO * (HEIGHT + (caption ? CAPTION_LINES * LINE : 0)));
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (page.getContext("2d"));
    pen.fillStyle = "white";
    pen.fillRect(0, 0, page.width, page.height);
    pen.drawImage(this.sheet, Math.round(RATIO * across._offset), Math.round(RATIO * up._offset));
    pen.drawImage(surround, 0, 0);
    pen.scale(RATIO, RATIO);
    Object.assign(pen, {fillStyle: figure.layout.font.color, font: "15px sans-serif", textAlign: "center"});
    wrapped(pen, caption ?? "").forEach((line, k) => pen.fillText(line, WIDTH / 2, HEIGHT + (k + 0.7) * LINE));
    return page.convertToBlob();
  }

  /**
   * Have plotly draw the axes and the keys, on a clear ground. That is slow, so the last is kept.
   * @param {Figure} figure
   */
  async surroundOf(figure) {
    const {data, layout} = structuredClone(emptied(figure)), {surround} = this;
    const wanted = JSON.stringify([layout, data.map(trace => "name" in trace && trace.name)]);
    if (wanted === surround.drawn) return surround.image;
    for (const trace of data) if (trace.type === "heatmap") trace.x0 -= 1e4 * trace.dx;  // Only its colour bar stays in sight.
    await this.plot.draw({data, layout: {...layout, paper_bgcolor: CLEAR, plot_bgcolor: CLEAR}});
    surround.image.src = await Plotly.toImage(this.plot.div, {format: "png", width: WIDTH, height: HEIGHT, scale: RATIO});
    await surround.image.decode();
    surround.drawn = wanted;
    return surround.image;
  }
}

/**
 * The sheet was made for the screen's shape. Come nearer until it fills ours, or a point would be lost.
 * @param {Unfolding} film
 */
function coveredWindow({window, hasEqualScale, sheet, marks}) {
  if (!hasEqualScale || !sheet) return window;
  const [left, right, bottom, top] = window, [x, y] = [(left + right) / 2, (bottom + top) / 2];
  const reach = Math.max(...marks.flatMap(trace => trace.y).filter(isFinite).map(value => Math.abs(value - y)));
  const half = Math.min(Math.max((x - sheet.x[0][0]) / ASPECT, 1.03 * reach), (top - bottom) / 2);
  return half < (top - bottom) / 2 ? [x - ASPECT * half, x + ASPECT * half, y - half, y + half] : window;
}

/**
 * @param {OffscreenCanvasRenderingContext2D} pen
 * @param {string} text
 */
function wrapped(pen, text) {
  const lines = [""];
  for (const word of text.split(" ")) {
    if (pen.measureText(`${lines.at(-1)} ${word}`).width > WIDTH - 40) lines.push(word);
    else lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
}
