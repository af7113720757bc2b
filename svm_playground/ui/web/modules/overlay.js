// plotly takes too long to draw a figure for every frame of the screen. So while something is held,
// it draws only the axes and the keys, and a 2-D canvas shows what lies between the axes.

import {element} from "../untyped.js";
import {Painter} from "./painter.js";

/** @param {Note} note */
const isInCorner = note => note.yref === "paper";

/**
 * The figure with nothing between its axes.
 * @param {Figure} figure
 * @returns {Figure}
 */
function emptied({data, layout}) {
  const traces = data.map(trace => {
    return trace.type === "heatmap" ? {...trace, z: [[0, 0], [0, 0]]} : {...trace, x: [NaN], y: [NaN], customdata: []};
  });
  return {data: traces, layout: {...layout, annotations: layout.annotations?.filter(isInCorner)}};
}

/** @param {Figure} figure */
function colourRanges({data}) {
  return `${data.filter(trace => trace.type === "heatmap").map(({zmin, zmax}) => [zmin, zmax])}`;
}

export class Overlay {
  isOpen = false;
  drawn = {axes: "", colours: "", isStill: false};

  /**
   * @param {import("../untyped.js").Plot} plot
   * @param {HTMLElement} stage
   */
  constructor(plot, stage) {
    this.plot = plot;
    this.stage = stage;
    this.sheet = element("canvas", stage, {class: "svm-overlay", "aria-hidden": true, width: 0, height: 0});
    this.painter = new Painter(/** @type {CanvasRenderingContext2D} */ (this.sheet.getContext("2d")));
  }

  /**
   * @param {Figure} figure
   * @param {(traces: Figure["data"]) => void} edit
   * @param {boolean} isStill The legend and the colour bar follow only a hand that has paused.
   */
  draw(figure, edit, isStill) {
    const {plot, stage} = this, empty = emptied(figure), colours = colourRanges(figure);
    const axes = JSON.stringify([empty.layout, stage.clientWidth, stage.clientHeight]);
    if (!this.isOpen || axes !== this.drawn.axes || (isStill && !this.drawn.isStill)) {
      Plotly.Fx.unhover(plot.div);
      void plot.draw(structuredClone(empty));
      this.drawn = {axes, colours, isStill};
      this.fitSheet();
    }
    [this.isOpen, this.drawn.isStill] = [true, isStill];
    stage.classList.add("svm-live");
    stage.classList.toggle("svm-other-colours", colours !== this.drawn.colours);

    const {data, layout} = plot.fitted(figure), notes = layout.annotations?.filter(note => !isInCorner(note));
    edit(data);
    const toPixels = (plot.axes ?? []).map(({_m, _b}) => (/** @type {number} */ value) => _b + _m * value);
    this.painter.paint({data, layout: {...layout, annotations: notes}}, toPixels);
  }

  fitSheet() {
    const {sheet, plot: {axes}} = this;
    if (!axes) return;
    const [width, height] = axes.map(axis => Math.round(devicePixelRatio * axis._length));
    if (sheet.width !== width || sheet.height !== height) Object.assign(sheet, {width, height});
    const box = {left: axes[0]._offset, top: axes[1]._offset, width: width / devicePixelRatio};
    for (const [side, pixels] of Object.entries(box)) sheet.style.setProperty(side, `${pixels}px`);
  }

  close() {
    this.isOpen = false;
    this.stage.classList.remove("svm-live", "svm-other-colours");
  }
}
