// Three-dimensional figures, without WebGL: their traces are projected, and painted on the overlay.

import {button, element} from "./elements.js";
import {projection, turned} from "./camera.js";
import {Painter} from "./painter.js";
import {Raster, rowByRow} from "./raster.js";

const STILL_MS = 200;  // After this pause, the meshes are painted finely.
const MOVING_PIXELS = 1e5, STILL_PIXELS = 1.5e6;  // that the meshes are painted with
const BUTTON_PIXELS = 60;  // A button turns the scene as a drag of this length does.
const ON_SURFACE = 9;  // pixels. What lies less far behind a mesh counts as lying on it.
const PIECE = 12;  // pixels: the longest part of a line that is hidden or seen as a whole
/** @type {Record<string, number>} */
const SHIFTS = {left: -1, right: 1, bottom: -1, top: 1, center: 0, middle: 0};

export class Space {
  /** @type {Scene | null} the one on show */
  scene = null;
  angles = {turn: 0, tilt: 0};
  isTurning = false;
  raster = new Raster();
  stillTimer = 0;
  /** @type {{pixels: number[][], spots: number[][]} | null} the sheet on which points can be dragged */
  sheet = null;

  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {HTMLElement} stage
   */
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.buttons = element("div", stage, {class: "svm-zoom", hidden: true});
    for (const [way, pixels] of /** @type {const} */ ([["left", -BUTTON_PIXELS], ["right", BUTTON_PIXELS]])) {
      button(this.buttons, {icon: `turn_${way}`, title: `Turn ${way}`, onClick: () => this.look(turned(this.angles, pixels, 0))});
    }
    button(this.buttons, {icon: "home", title: "Reset the view", onClick: () => this.scene && this.look(this.scene)});
  }

  /** @param {Angles} angles */
  look({turn, tilt}) {
    this.angles = {turn, tilt};
    this.canvas.redraw();
  }

  /**
   * Start to turn it, and return what to do as the pointer moves.
   * @param {Pair} at
   * @param {AbortSignal} signal of the gesture's end
   * @returns {(to: Pair) => void}
   */
  turn(at, signal) {
    this.isTurning = true;
    signal.addEventListener("abort", () => this.isTurning = false);
    return to => {
      this.look(turned(this.angles, to[0] - at[0], to[1] - at[1]));
      at = to;
    };
  }

  /** @param {Scene | undefined} scene that of the figure about to be drawn */
  update(scene) {
    if (scene && scene.name !== this.scene?.name) this.angles = {turn: scene.turn, tilt: scene.tilt};
    this.scene = scene ?? null;
    this.buttons.hidden = !scene;
    clearTimeout(this.stillTimer);
  }

  /**
   * Paint it, and return its points as the tools need them: between the flat axes.
   * @param {Figure} figure
   */
  draw(figure) {
    const {overlay, plot} = this.canvas;
    overlay.open(figure, true);
    this.buttons.style.top = overlay.sheet.style.top;
    const paint = (/** @type {boolean} */ isStill) => this.paint(figure, overlay.painter, isStill);
    this.stillTimer = setTimeout(() => paint(true), STILL_MS);
    return paint(false).filter(trace => trace.meta?.role === "points").map(trace => {
      const spots = trace.x.map((x, k) => plot.toData([x, trace.y[k]]));
      return {...trace, x: spots.map(([x]) => x), y: spots.map(([, y]) => y)};
    });
  }

  /**
   * What is behind a mesh comes first, then all the meshes, and then the rest.
   * @param {Figure} figure
   * @param {Painter} painter
   * @param {boolean} isStill
   * @param {number[]} size
   * @param {Angles} angles
   */
  paint({data, layout}, painter, isStill, size = this.canvas.overlay.size, angles = this.angles) {
    const {raster} = this, project = projection(layout.space, angles, size);
    raster.clear(size, isStill ? STILL_PIXELS : MOVING_PIXELS);
    for (const mesh of data.filter(trace => trace.type === "mesh")) {
      const pixels = project(rowByRow(mesh.x), rowByRow(mesh.y), rowByRow(mesh.z));
      raster.add(mesh, pixels, true);
      if (mesh.spots) this.sheet = {pixels, spots: mesh.spots};
    }
    const flat = data.filter(trace => trace.type === "scatter").filter(trace => trace.opacity !== 0).map(trace => {
      const pixels = project(trace.x, trace.y, trace.z ?? []);
      const [x, y, z] = trace.mode === "lines" ? inPieces(pixels) : pixels;
      return {...trace, x, y, z};
    });
    const notes = layout.space.notes.map((/** @type {Note & {z: number}} */ note) => {
      const [[x], [y], [z]] = project([note.x], [note.y], [note.z]);
      return {...note, x, y, opacity: (note.opacity ?? 1) * (this.isBehind(x, y, z) ? 0.55 : 1)};
    });
    const [behind, inFront] = [true, false].map(isBehind => flat.map(trace => this.part(trace, isBehind)));
    const annotations = [...notes, ...flat.flatMap(captionsOf)];
    painter.paint({data: [...behind, raster.finish(), ...inFront], layout: {...layout, annotations}}, [x => x, y => y]);
    return flat;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} depth
   */
  isBehind(x, y, depth) {
    return depth > this.raster.depthAt(x, y) + ON_SURFACE;
  }

  /**
   * @param {Scatter & {z: number[]}} trace
   * @param {boolean} isBehind
   * @returns {Scatter}
   */
  part(trace, isBehind) {
    const belongs = trace.x.map((x, k) => this.isBehind(x, trace.y[k], trace.z[k]) === isBehind);
    const isKept = (/** @type {number} */ k) => belongs[k] || (trace.mode === "lines" && belongs[k - 1]);
    return {...trace, meta: null, x: trace.x.map((x, k) => isKept(k) ? x : NaN)};
  }

  /**
   * The spot of the sheet that lies under the pointer.
   * @param {Pair} at between the flat axes
   * @param {number} row of the point that is held
   */
  onSheet(at, row) {
    const {canvas: {plot, held, message: {spots}}, sheet} = this;
    return sheet ? spotUnder(plot.toPixels(at), held?.at ?? spots[row - 1], sheet) : at;
  }

  /**
   * The scene as a flat figure that holds one large image, for plotly to save.
   * @param {Figure} figure
   */
  forDownload(figure) {
    const [width, height] = this.canvas.overlay.size, ratio = 2400 / width;
    const sheet = Object.assign(document.createElement("canvas"), {width: 2400, height: ratio * height});
    this.paint(figure, new Painter(/** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d")), ratio), true);
    const place = {xref: "paper", yref: "paper", x: 0.5, y: 0.5, xanchor: "center", yanchor: "middle", sizex: 1, sizey: 1};
    return {...figure, layout: {...figure.layout, images: [{source: sheet.toDataURL(), ...place}]}};
  }
}

/**
 * Where the sheet lies double, the layer that the point is on counts.
 * @param {Pair} pointer
 * @param {number[]} from the point's last spot
 * @param {{pixels: number[][], spots: number[][]}} sheet
 * @returns {Pair}
 */
export function spotUnder([x, y], from, {pixels: [across, down], spots}) {
  const cost = spots.map(([a, b], k) => Math.hypot(across[k] - x, down[k] - y) + 40 * Math.hypot(a - from[0], b - from[1]));
  const best = cost.indexOf(Math.min(...cost.filter(isFinite))), [a, b] = spots[best];
  // Between the vertices, take a mean of those nearby, so that the point glides.
  const weights = spots.map((spot, k) => {
    const isNear = Math.hypot(spot[0] - a, spot[1] - b) < 0.15;
    return isNear ? 1 / (1 + (across[k] - x) ** 2 + (down[k] - y) ** 2) || 0 : 0;
  });
  const sum = (/** @type {(k: number) => number} */ value) => weights.reduce((total, weight, k) => total + weight * value(k), 0);
  return [sum(k => spots[k][0]) / sum(() => 1), sum(k => spots[k][1]) / sum(() => 1)];
}

/**
 * A line with more vertices, so that it can pass behind a mesh at any place.
 * @param {number[][]} pixels
 */
function inPieces(pixels) {
  const [x, y] = pixels, counts = x.map((_, k) => Math.min(Math.ceil(Math.hypot(x[k + 1] - x[k], y[k + 1] - y[k]) / PIECE), 200) || 1);
  return pixels.map(values => {
    const filled = [];
    for (let k = 0; k < values.length; k++) {
      filled.push(values[k]);
      for (let step = 1; step < counts[k]; step++) filled.push(values[k] + step / counts[k] * (values[k + 1] - values[k]));
    }
    return filled;
  });
}

/**
 * The texts beside a trace's points, as notes.
 * @param {Scatter} trace
 * @returns {Note[]}
 */
function captionsOf({x, y, text = [], textposition = []}) {
  return text.map((words, k) => {
    const [up, right] = textposition[k].split(" ").map(side => SHIFTS[side]);
    return {x: x[k], y: y[k], text: words, xshift: 16 * right, yshift: 16 * up};
  });
}
