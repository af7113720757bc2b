// plotly's marker symbols, as small images. Copying an image is far cheaper than tracing a shape.

import {inkOf} from "./colours.js";

/** @typedef {{symbol: string, size: number, fill: string, edge: string, edgeWidth: number}} Look */

const MOST_KEPT = 1500;
const PLACES = 3;  // across a pixel, and down it. With fewer, marks would jump when plotly takes over.
const ROOT_3 = Math.sqrt(3);

/**
 * The corners of a regular shape that has one at its top. With two radii, it is a star.
 * @param {number} count
 * @param {number[]} radii
 */
function corners(count, ...radii) {
  return Array.from({length: count}, (_, k) => {
    const angle = 2 * Math.PI * k / count, radius = radii[k % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/** @type {Record<string, string>} SVG paths, for a marker whose size is 2 */
const OUTLINES = {
  "circle": "M1,0A1,1 0 1,1 -1,0A1,1 0 1,1 1,0Z",
  "square": "M1,1H-1V-1H1Z",
  "diamond": `M${corners(4, 1.3)}Z`,
  "triangle-up": `M${-2 / ROOT_3},0.5H${2 / ROOT_3}L0,-1Z`,
  "triangle-down": `M${-2 / ROOT_3},-0.5H${2 / ROOT_3}L0,1Z`,
  "pentagon": `M${corners(5, 1)}Z`,
  "star": `M${corners(10, 1.4, 0.535)}Z`,
  "hourglass": "M1,1H-1L1,-1H-1Z",
  "cross": "M1.2,.4H.4V1.2H-.4V.4H-1.2V-.4H-.4V-1.2H.4V-.4H1.2Z",
  "x-thin": "M1,1L-1,-1M1,-1L-1,1",
};

/** Lengths are in the screen's own pixels. */
class Mark {
  /** @type {ImageBitmap[]} one for each place within a pixel, made when it is first needed */
  images = [];

  /** @param {Look} look */
  constructor(look) {
    this.look = look;
    this.half = Math.ceil((/circle|square/.test(look.symbol) ? 0.5 : 0.7) * look.size + look.edgeWidth / 2 + 0.5);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} x
   * @param {number} y
   */
  stamp(pen, x, y) {
    const left = Math.floor(x), top = Math.floor(y);
    const across = Math.floor(PLACES * (x - left)), down = Math.floor(PLACES * (y - top));
    const image = this.images[PLACES * down + across] ??= this.image((across + 0.5) / PLACES, (down + 0.5) / PLACES);
    pen.drawImage(image, left - this.half, top - this.half);
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  image(across, down) {
    const {half, look: {symbol, size, fill, edge, edgeWidth}} = this;
    const image = new OffscreenCanvas(2 * half + 1, 2 * half + 1), path = new Path2D();
    const isOpen = symbol.endsWith("-open");
    const place = {a: size / 2, d: size / 2, e: half + across, f: half + down};
    path.addPath(new Path2D(OUTLINES[symbol.replace("-open", "")]), place);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (image.getContext("2d"));
    Object.assign(pen, {fillStyle: fill, strokeStyle: isOpen ? fill : edge, lineWidth: edgeWidth});
    if (!isOpen) pen.fill(path);
    if (edgeWidth) pen.stroke(path);
    return image.transferToImageBitmap();
  }
}

/** @type {Map<string, Mark>} */
const kept = new Map();

/** @param {Look} look */
function markFor(look) {
  const key = `${look.symbol} ${look.size.toFixed(1)} ${look.fill} ${look.edge} ${look.edgeWidth.toFixed(1)}`;
  if (kept.size > MOST_KEPT) kept.clear();
  const mark = kept.get(key) ?? new Mark(look);
  kept.set(key, mark);
  return mark;
}

/**
 * @param {number | number[]} value one for all points, or one for each
 * @param {number} k
 */
function own(value, k) {
  return typeof value === "number" ? value : value[k];
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scatter} trace
 * @param {ToPixels[]} axes
 * @param {(x: number, y: number) => boolean} isWanted by a point's place in the screen's own pixels
 * @param {number} ratio the pen's pixels for each of the page's
 */
export function stampMarkers(pen, {x, y, marker = {size: 6}, opacity: whole = 1}, [across, up], isWanted = () => true, ratio = devicePixelRatio) {
  const {symbol = "circle", size, line = {width: 0}} = marker;
  const {opacity = Array.isArray(size) ? 0.7 : 1} = marker;  // as plotly has it
  const [fill, edge] = [marker, line].map(inkOf), edgeWidth = ratio * line.width;
  /** @param {number} k */
  const markOf = k => markFor({symbol, size: ratio * own(size, k), fill: fill(k), edge: edge(k), edgeWidth});
  const shared = [size, marker.color, line.color].some(Array.isArray) ? null : markOf(0);
  pen.resetTransform();
  for (let k = 0; k < x.length; k++) {
    const a = ratio * across(x[k]), b = ratio * up(y[k]);
    if (isNaN(a + b) || !isWanted(a, b)) continue;
    pen.globalAlpha = whole * own(opacity, k);
    (shared ?? markOf(k)).stamp(pen, a, b);
  }
}
