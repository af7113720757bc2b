// plotly takes too long to draw a figure for every frame of the screen. So while something is held,
// it shows only the axes and the keys, and a 2-D canvas shows what lies between the axes.

import {element} from "./elements.js";
import {Painter} from "./painter.js";

/** @param {Note} note */
const isInCorner = note => note.yref === "paper";

/**
 * The figure with nothing between its axes.
 * @param {Figure} figure
 * @returns {Figure}
 */
export function emptied({data, layout}) {
  const traces = data.filter(trace => trace.type !== "mesh").map(trace => {
    return trace.type === "heatmap" ? {...trace, z: [[0, 0], [0, 0]]} : {...trace, x: [NaN], y: [NaN], customdata: []};
  });
  return {data: traces, layout: {...layout, space: undefined, images: undefined, annotations: layout.annotations?.filter(isInCorner)}};
}

/**
 * The parts of a figure that are left to plotly, as texts to compare.
 * @param {Figure} figure
 * @param {HTMLElement} stage
 */
function surroundOf({data, layout}, stage) {
  return {
    axes: JSON.stringify([layout, stage.clientWidth, stage.clientHeight]),
    legend: JSON.stringify(data.map(trace => trace.type === "scatter" && trace.showlegend !== false && trace.name).filter(Boolean)),
    colourBar: JSON.stringify(data.filter(trace => trace.type === "heatmap").map(trace => [trace.zmin, trace.zmax, trace.colorscale])),
  };
}

export class Overlay {
  isOpen = false;
  drawn = {axes: "", legend: "", colourBar: ""};  // by plotly

  /**
   * @param {import("./plot.js").Plot} plot
   * @param {HTMLElement} stage
   */
  constructor(plot, stage) {
    this.plot = plot;
    this.stage = stage;
    this.sheet = element("canvas", stage, {class: "svm-overlay", "aria-hidden": true, width: 0, height: 0});
    this.painter = new Painter(/** @type {CanvasRenderingContext2D} */ (this.sheet.getContext("2d")));
  }

  /** The width and height between the axes, in pixels. */
  get size() {
    return (this.plot.axes ?? []).map(axis => axis._length);
  }

  /** @returns {ToPixels[]} */
  get axes() {
    return (this.plot.axes ?? []).map(({_m, _b}) => value => _b + _m * value);
  }

  /**
   * Have plotly draw all that surrounds the sheet.
   * @param {Figure} figure
   * @param {boolean} isStill The legend and the colour bar follow only a hand that has paused.
   */
  open(figure, isStill) {
    const {plot, stage, drawn} = this, empty = emptied(figure), wanted = surroundOf(empty, stage);
    const hasOtherKeys = wanted.legend !== drawn.legend || wanted.colourBar !== drawn.colourBar;
    if (wanted.axes !== drawn.axes || (isStill && hasOtherKeys)) {
      this.drawn = wanted;
      void plot.draw(structuredClone(empty));
    }
    this.fitSheet();
    this.isOpen = true;
    stage.classList.toggle("svm-live", true);
    stage.classList.toggle("svm-other-colours", wanted.colourBar !== this.drawn.colourBar);
  }

  /**
   * @param {Figure} figure
   * @param {(traces: Figure["data"]) => void} edit
   * @param {boolean} isStill
   */
  draw(figure, edit, isStill) {
    this.open(figure, isStill);
    const {data, layout} = this.plot.fitted(figure), notes = layout.annotations?.filter(note => !isInCorner(note));
    edit(data);
    this.painter.paint({data, layout: {...layout, annotations: notes}}, this.axes);
  }

  fitSheet() {
    const {sheet, plot: {axes}} = this;
    if (!axes) return;
    const [width, height] = axes.map(axis => Math.round(devicePixelRatio * axis._length));
    if (sheet.width !== width || sheet.height !== height) Object.assign(sheet, {width, height});
    const box = {left: axes[0]._offset, top: axes[1]._offset, width: width / devicePixelRatio};
    for (const [side, pixels] of Object.entries(box)) sheet.style.setProperty(side, `${pixels}px`);
  }

  /** @param {Figure} figure which plotly is about to draw whole */
  close(figure) {
    [this.isOpen, this.drawn] = [false, surroundOf(figure, this.stage)];
    this.stage.classList.remove("svm-live", "svm-other-colours");
  }
}
