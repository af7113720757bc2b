// Draws a figure from Python in the page's own colours, and keeps it fitted to its box.

import {between} from "./film.js";
import {makeRoomForLegend} from "./modules/legend.js";

const INK = "#22242e", PAPER = "#ffffff";  // as in theme.py
const CONFIG = {displayModeBar: false, doubleClick: false, showTips: false, scrollZoom: false};
const NARROW = 480, LOW = 320;  // pixels

function decodeArray({shape, typed: values}) {
  const width = shape.at(-1), row = i => {
    const numbers = new Array(width);
    for (let k = 0; k < width; k++) numbers[k] = values[i * width + k];
    return numbers;
  };
  return shape.length === 1 ? row(0) : Array.from({length: shape[0]}, (_, i) => row(i));
}

// A fresh copy at a film's time, with real arrays and the palette's colours for INK and PAPER.
function decode(value, palette, time, key = "") {
  if (typeof value === "string") return (key.endsWith("color") && palette[value]) || value;
  if (Array.isArray(value)) return value.map(item => decode(item, palette, time, key));
  if (value === null || typeof value !== "object") return value;
  if ("typed" in value) return decodeArray(value);
  if ("keys" in value) return between(value.keys, time, frame => decode(frame, palette, time, key));
  return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, decode(item, palette, time, k)]));
}

export function element(tag, parent, attributes = {}) {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  const node = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

// In a narrow box the plot takes the room of the colour bar's title, and the marks shrink with it.
// They shrink further, and get thinner, if the box is also low.
function compact(data, layout, scale) {
  Object.assign(layout.margin, {l: 46 * scale, r: Math.min(layout.margin.r, 44 * scale)});
  if (layout.title) Object.assign(layout.title, {xref: "container", font: {size: 12 * scale}});
  const low = Math.min(layout.height / scale / LOW, 1), shrunk = size => 0.72 * low * size;
  for (const {colorbar, marker, meta} of data) {
    const text = meta?.symbol;
    if (colorbar) Object.assign(colorbar, {title: {text}, thickness: 6, xpad: 3, tickfont: {size: 10 * scale}});
    if (marker?.size) marker.size = marker.size.map?.(shrunk) ?? shrunk(marker.size);
    if (marker?.line?.width) marker.line.width *= low * low;
  }
}

// For a projector or a large screen: every font, mark and line grows by a factor.
function magnify(value, factor, key) {
  if (value === null || typeof value !== "object" || typeof value[0] === "number") return;
  const grow = name => value[name] &&= value[name].map?.(item => factor * item) ?? factor * value[name];
  if (key === "marker" || key?.endsWith("font")) grow("size");
  if (key === "line") grow("width");
  if ("showarrow" in value) ["xshift", "yshift"].forEach(grow);
  if (key === "margin") [..."lrtb"].forEach(grow);
  for (const [name, item] of Object.entries(value)) magnify(item, factor, name);
}

export class Plot {
  constructor(parent, redraw) {
    this.div = element("div", parent, {class: "svm-plot", role: "img"});
    new ResizeObserver(() => `${this.size}` !== `${this.drawnSize}` && redraw()).observe(this.div);
    // The style sheet gives the box a colour transition, which tells us of a change of theme.
    this.div.addEventListener("transitionend", event => event.target === this.div && redraw());
  }

  get size() {
    return [this.div.clientWidth, this.div.clientHeight];
  }

  get scale() {
    return +getComputedStyle(this.div).getPropertyValue("--svm-scale") || 1;
  }

  // The axes' pixel geometry, which plotly has no public way to give.
  get axes() {
    const {xaxis, yaxis} = this.div._fullLayout ?? {};
    return xaxis?._length ? [xaxis, yaxis] : undefined;
  }

  get window() {
    return this.axes.flatMap(axis => axis.range);
  }

  // An event's place, in pixels from the corner of the axes.
  pixels({clientX, clientY}) {
    const box = this.div.getBoundingClientRect(), [across, up] = this.axes;
    return [clientX - box.left - across._offset, clientY - box.top - up._offset];
  }

  contains(pixels) {
    return pixels.every((value, k) => value >= 0 && value <= this.axes[k]._length);
  }

  toData(pixels) {
    return this.axes.map((axis, k) => axis.p2l(Math.min(Math.max(pixels[k], 0), axis._length)));
  }

  toPixels(xy) {
    return this.axes.map((axis, k) => axis.l2p(xy[k]));
  }

  decoded(figure, time, forPrint) {
    if (forPrint) return decode(figure, {}, time);
    const style = getComputedStyle(this.div), read = name => style.getPropertyValue(name).trim();
    const copy = decode(figure, {[INK]: read("--st-text-color"), [PAPER]: read("--st-background-color")}, time);
    copy.layout.font.family = style.fontFamily;
    if (this.scale > 1) magnify(copy, this.scale);
    return copy;
  }

  // A map has fixed margins, so that its axes hold still. Its legend needs rows by the width.
  fitted({data, layout}, size = this.size, scale = this.scale) {
    [layout.width, layout.height] = size;
    if (layout.meta?.legendSlots) {
      if (layout.width < NARROW * scale) compact(data, layout, scale);
      makeRoomForLegend({data, layout});
    }
    return {data, layout};
  }

  // After a touch, it would keep an earlier figure's numbers.
  hideTooltip() {
    if (this.axes) Plotly.Fx.unhover(this.div);
  }

  draw(figure) {
    this.drawnSize = this.size;
    return Plotly.react(this.div, {...this.fitted(figure), config: CONFIG});
  }

  // Always on white, as on a wide page, and 2,400 pixels wide as a PNG.
  download(figure, format) {
    const [width, height] = this.size[0] < NARROW ? [720, 620] : this.size;
    const {data, layout} = this.fitted(figure, [width, height], 1);
    if (layout.meta?.legendSlots) {
      for (const side of "lr") layout.margin[side] += 16;  // A file's font is wider than the page's.
      [layout.xaxis, layout.yaxis].forEach((axis, k) => Object.assign(axis, {range: this.axes[k].range, constrain: "domain"}));
    }
    for (const trace of data) if (trace.meta?.role === "field") trace.zsmooth = "best";
    const scale = format === "png" ? 2400 / width : 1;
    return Plotly.downloadImage({data, layout}, {format, width, height, scale, filename: "svm"});
  }
}
