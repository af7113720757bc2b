// Paints meshes pixel by pixel. A 2-D canvas would show seams between their cells, and knows no depth.

import {colouring} from "./colours.js";

const LIGHT = [-0.35, -0.6, 0.72];  // the way to it: right, down, and towards the eye

/**
 * As `flat`, which is many times slower.
 * @param {number[][]} grid
 */
export function rowByRow(grid) {
  const values = new Float64Array(grid.length * grid[0].length);
  grid.forEach((row, k) => values.set(row, k * row.length));
  return values;
}

export class Raster {
  image = document.createElement("canvas");
  fineness = 1;  // its pixels for each of the page's
  pixels = new ImageData(1, 1);
  ink = new Float32Array(4);  // red, green and blue, each times the opacity, and the opacity
  nearest = new Float32Array(1);  // the depth of any mesh
  solid = new Float32Array(1);  // the depth of a solid one

  /**
   * @param {number[]} size in the page's pixels
   * @param {number} count of its own pixels. The time that painting takes grows with it.
   */
  clear([width, height], count) {
    this.fineness = Math.min(Math.sqrt(count / (width * height)), 3);
    const [columns, rows] = [width, height].map(side => Math.max(Math.round(this.fineness * side), 1));
    if (columns !== this.pixels.width || rows !== this.pixels.height) {
      this.pixels = new ImageData(columns, rows);
      [this.ink, this.nearest, this.solid] = [4, 1, 1].map(size => new Float32Array(size * columns * rows));
      Object.assign(this.image, {width: columns, height: rows});
    }
    this.ink.fill(0);
    this.nearest.fill(Infinity);
    this.solid.fill(Infinity);
  }

  /**
   * @param {Mesh} mesh
   * @param {Numbers[]} vertices its x, y and depth row by row, all in the page's pixels
   * @param {boolean} isLit
   */
  add(mesh, vertices, isLit) {
    const {color = "", colorscale = [[0, color], [1, color]], cmin = 0, cmax = 1, opacity = 1, isSolid = false} = mesh;
    const [x, y, depth] = vertices.map(values => new Float64Array(values));
    for (const values of [x, y, depth]) for (let k = 0; k < values.length; k++) values[k] *= this.fineness;
    const values = mesh.values ? rowByRow(mesh.values) : new Float64Array(x.length);
    const [low, high] = mesh.within ?? [-Infinity, Infinity], columns = mesh.x[0].length;
    const brush = {x, y, depth, values, colourOf: colouring(colorscale, cmin, cmax), opacity, isSolid, isLit, low, high};
    for (let k = 0; opacity && k + columns + 1 < x.length; k++) {
      if ((k + 1) % columns === 0) continue;
      this.triangle(brush, k, k + 1, k + columns);
      this.triangle(brush, k + 1, k + columns, k + columns + 1);
    }
  }

  /**
   * Fills the pixels whose centres lie inside, so that neighbours neither overlap nor leave a gap.
   * @param {Brush} brush
   * @param {number} a
   * @param {number} b
   * @param {number} c
   */
  triangle({x, y, depth, values, colourOf, opacity, isSolid, isLit, low, high}, a, b, c) {
    const top = y[a] <= y[b] && y[a] <= y[c] ? a : y[b] <= y[c] ? b : c;
    const bottom = y[a] > y[b] && y[a] > y[c] ? a : y[b] > y[c] ? b : c, middle = a + b + c - top - bottom;
    const x1 = x[b] - x[a], y1 = y[b] - y[a], x2 = x[c] - x[a], y2 = y[c] - y[a], area = x1 * y2 - x2 * y1;
    const d1 = depth[b] - depth[a], d2 = depth[c] - depth[a], v1 = values[b] - values[a], v2 = values[c] - values[a];
    if (!area || isNaN(d1 + d2 + v1 + v2)) return;
    // How the depth and the value change with one pixel to the right, and with one down.
    const dx = (d1 * y2 - d2 * y1) / area, dy = (d2 * x1 - d1 * x2) / area;
    const vx = (v1 * y2 - v2 * y1) / area, vy = (v2 * x1 - v1 * x2) / area;
    const shade = isLit ? 0.8 + 0.2 * Math.abs(dx * LIGHT[0] + dy * LIGHT[1] + LIGHT[2]) / Math.sqrt(dx * dx + dy * dy + 1) : 1;

    const {ink, nearest, solid, pixels: {width, height}} = this, end = Math.min(y[bottom] - 0.5, height);
    for (let row = Math.max(Math.ceil(y[top] - 0.5), 0); row < end; row++) {
      const level = row + 0.5, from = level < y[middle] ? top : middle, to = level < y[middle] ? middle : bottom;
      const long = x[top] + (x[bottom] - x[top]) * (level - y[top]) / (y[bottom] - y[top]);
      const short = x[from] + (x[to] - x[from]) * (level - y[from]) / (y[to] - y[from]);
      const right = Math.min(Math.max(long, short) - 0.5, width);
      for (let column = Math.max(Math.ceil(Math.min(long, short) - 0.5), 0); column < right; column++) {
        const across = column + 0.5 - x[a], down = level - y[a], k = row * width + column;
        const away = depth[a] + dx * across + dy * down, value = values[a] + vx * across + vy * down;
        if (away > solid[k] || value < low || value > high) continue;
        const colour = colourOf(value), alpha = opacity * (colour >>> 24) / 255, kept = isSolid ? 0 : 1 - alpha;
        ink[4 * k] = kept * ink[4 * k] + alpha * shade * (colour & 255);
        ink[4 * k + 1] = kept * ink[4 * k + 1] + alpha * shade * (colour >> 8 & 255);
        ink[4 * k + 2] = kept * ink[4 * k + 2] + alpha * shade * (colour >> 16 & 255);
        ink[4 * k + 3] = kept * ink[4 * k + 3] + alpha;
        if (away < nearest[k]) nearest[k] = away;
        if (isSolid) solid[k] = away;
      }
    }
  }

  /**
   * The depth of the nearest mesh at a spot, all in the page's pixels.
   * @param {number} x
   * @param {number} y
   */
  depthAt(x, y) {
    const {fineness, pixels: {width}} = this, column = Math.floor(fineness * x);
    const depth = column >= 0 && column < width ? this.nearest[Math.floor(fineness * y) * width + column] : undefined;
    return (depth ?? Infinity) / fineness;
  }

  /** @returns {Picture} all the meshes, as one trace */
  finish() {
    const {ink, pixels} = this, {data} = pixels;
    data.fill(0);
    for (let k = 0; k < ink.length; k += 4) {
      const alpha = ink[k + 3];
      if (!alpha) continue;
      data[k] = ink[k] / alpha;
      data[k + 1] = ink[k + 1] / alpha;
      data[k + 2] = ink[k + 2] / alpha;
      data[k + 3] = 255 * alpha;
    }
    this.image.getContext("2d")?.putImageData(pixels, 0, 0);
    return {type: "image", image: this.image};
  }
}
