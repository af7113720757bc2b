// Draws a figure from Python in the page's own colours, and keeps it fitted to its box.

import {decode} from "./decode.js";
import {element} from "./elements.js";
import {makeRoomForLegend} from "./legend.js";

const INK = "#22242e", PAPER = "#ffffff";  // as in theme.py
const CONFIG = {displayModeBar: false, doubleClick: false, showTips: false, scrollZoom: false};
const NARROW = 480, LOW = 320;  // pixels

/**
 * In a narrow box the plot takes the room of the colour bar's title, and the marks shrink with it.
 * They shrink further, and get thinner, if the box is also low.
 * @param {Record<string, any>[]} data
 * @param {Figure["layout"]} layout
 * @param {number} scale
 */
function compact(data, layout, scale) {
  Object.assign(layout.margin, {l: 46 * scale, r: Math.min(layout.margin.r, 44 * scale)});
  if (layout.title) Object.assign(layout.title, {xref: "container", font: {size: 12 * scale}});
  const low = Math.min(layout.height / scale / LOW, 1), shrunk = (/** @type {number} */ size) => 0.72 * low * size;
  for (const {colorbar, marker, meta} of data) {
    const text = meta?.symbol;
    if (colorbar) Object.assign(colorbar, {title: {text}, thickness: 6, xpad: 3, tickfont: {size: 10 * scale}});
    if (marker?.size) marker.size = marker.size.map?.(shrunk) ?? shrunk(marker.size);
    if (marker?.line?.width) marker.line.width *= low * low;
  }
}

/**
 * For a projector or a large screen, every font, mark and line grows by a factor.
 * @param {any} value
 * @param {number} factor
 */
function magnify(value, factor, key = "") {
  if (value === null || typeof value !== "object" || typeof value[0] === "number") return;
  const grown = (/** @type {number} */ size) => factor * size;
  const grow = (/** @type {string} */ name) => value[name] &&= value[name].map?.(grown) ?? grown(value[name]);
  if (key === "marker" || key.endsWith("font")) grow("size");
  if (key === "line") grow("width");
  if ("showarrow" in value) ["xshift", "yshift"].forEach(grow);
  if (key === "margin") ["l", "r", "t", "b"].forEach(grow);
  for (const [name, item] of Object.entries(value)) magnify(item, factor, name);
}

export class Plot {
  /** @type {number[]} */
  drawnSize = [];

  /**
   * @param {HTMLElement} parent
   * @param {() => void} redraw
   */
  constructor(parent, redraw) {
    /** @type {HTMLDivElement & {_fullLayout?: {xaxis?: Axis, yaxis: Axis}}} */
    this.div = element("div", parent, {class: "svm-plot", role: "img"});
    new ResizeObserver(() => this.size.join() !== this.drawnSize.join() && redraw()).observe(this.div);
    // The style sheet gives the box a colour transition, which tells us of a change of theme.
    this.div.addEventListener("transitionend", event => event.target === this.div && redraw());
  }

  get size() {
    return [this.div.clientWidth, this.div.clientHeight];
  }

  get scale() {
    return +getComputedStyle(this.div).getPropertyValue("--svm-scale") || 1;
  }

  /** @returns {[Axis, Axis] | undefined} none until a figure has been drawn */
  get axes() {
    const layout = this.div._fullLayout;
    return layout?.xaxis?._length ? [layout.xaxis, layout.yaxis] : undefined;
  }

  get window() {
    return (this.axes ?? []).flatMap(axis => axis.range);
  }

  /**
   * Work out a number for each axis. There must be a figure.
   * @param {(axis: Axis, k: number) => number} value
   */
  onAxes(value) {
    return /** @type {Pair} */ (this.axes?.map(value));
  }

  /**
   * Return an event's place, in pixels from the corner of the axes.
   * @param {{clientX: number, clientY: number}} event
   */
  pixels({clientX, clientY}) {
    const box = this.div.getBoundingClientRect(), inBox = [clientX - box.left, clientY - box.top];
    return this.onAxes((axis, k) => inBox[k] - axis._offset);
  }

  /** @param {Pair} pixels */
  contains(pixels) {
    return Boolean(this.axes?.every((axis, k) => pixels[k] >= 0 && pixels[k] <= axis._length));
  }

  /** @param {Pair} pixels */
  toData(pixels) {
    return this.onAxes((axis, k) => axis.p2l(Math.min(Math.max(pixels[k], 0), axis._length)));
  }

  /** @param {Pair} xy */
  toPixels(xy) {
    return this.onAxes((axis, k) => axis.l2p(xy[k]));
  }

  /**
   * @param {unknown} figure as Python sends it
   * @param {number} time within its film
   * @returns {Figure}
   */
  decoded(figure, time, forPrint = false) {
    if (forPrint) return decode(figure, {}, time);
    const style = getComputedStyle(this.div), read = (/** @type {string} */ name) => style.getPropertyValue(name).trim();
    const copy = decode(figure, {[INK]: read("--svm-ink"), [PAPER]: read("--svm-paper")}, time);
    copy.layout.font.family = style.fontFamily;
    if (this.scale > 1) magnify(copy, this.scale);
    return copy;
  }

  /**
   * A map has fixed margins, so that its axes hold still. Its legend needs rows by the width.
   * @param {Figure} figure
   */
  fitted({data, layout}, size = this.size, scale = this.scale) {
    [layout.width, layout.height] = size;
    if (layout.meta?.legendSlots) {
      if (layout.width < NARROW * scale) compact(data, layout, scale);
      makeRoomForLegend({data, layout});
    }
    return {data, layout};
  }

  /** After a touch, the tooltip would keep an earlier figure's numbers. */
  hideTooltip() {
    if (this.axes) Plotly.Fx.unhover(this.div);
  }

  /**
   * @param {Figure} figure
   * @returns {Promise<unknown>}
   */
  draw(figure) {
    this.drawnSize = this.size;
    return Plotly.react(this.div, {...this.fitted(figure), config: CONFIG});
  }

  /**
   * A file is always on white, and laid out as on a wide page. A PNG is 2,400 pixels wide.
   * @param {Figure} figure
   * @param {string} format
   */
  download(figure, format) {
    const [width, height] = this.size[0] < NARROW ? [720, 620] : this.size;
    const {data, layout} = this.fitted(figure, [width, height], 1);
    if (layout.meta?.legendSlots) {
      for (const side of "lr") layout.margin[side] += 16;  // A file's font is wider than the page's.
      [layout.xaxis, layout.yaxis].forEach((axis, k) => Object.assign(axis, {range: this.axes?.[k].range, constrain: "domain"}));
    }
    for (const trace of data) if (trace.type === "heatmap" && trace.meta?.role === "field") trace.zsmooth = "best";
    const scale = format === "png" ? 2400 / width : 1;
    Plotly.downloadImage({data, layout}, {format, width, height, scale, filename: "svm"});
  }
}
