// The image of the row under the pointer, beside its tooltip. picture/images.py sends them all as one.
import {element} from "./elements.js";

const SIDE = 96, GAP = 26;  // pixels

export class RowImage {
  /** @type {RowImages | undefined} */
  sheet;
  isListening = false;

  /**
   * @param {import("./plot.js").Plot} plot
   * @param {HTMLElement} stage
   */
  constructor(plot, stage) {
    this.plot = plot;
    this.root = element("div", stage, {class: "svm-row-image", hidden: true});
  }

  /** @param {RowImages} [sheet] of a figure that plotly has drawn */
  update(sheet) {
    [this.sheet, this.root.hidden] = [sheet, true];
    this.root.style.backgroundImage = sheet ? `url(${sheet.source})` : "";
    if (!sheet || this.isListening) return;
    const graph = /** @type {any} */ (this.plot.div);
    graph.on("plotly_hover", (/** @type {any} */ {points: [point]}) => this.show(point));
    graph.on("plotly_unhover", () => this.root.hidden = true);
    this.isListening = true;
  }

  /** @param {{customdata: number, x: number, y: number}} point */
  show({customdata: row, x, y}) {
    const {sheet, plot, root} = this, place = sheet?.rows.indexOf(row) ?? -1;
    const tooltip = plot.div.querySelector(".hovertext")?.getBoundingClientRect();
    root.hidden = place < 0 || !tooltip;
    if (!sheet || root.hidden || !tooltip) return;
    const [width, height] = sheet.size.map(side => SIDE * side / Math.max(...sheet.size)), box = plot.div.getBoundingClientRect();
    const spot = plot.toPixels([x, y]), [left, top] = plot.onAxes((axis, k) => axis._offset + spot[k]);
    const isTooltipLeft = tooltip.left + tooltip.width / 2 < box.left + left;
    const opposite = isTooltipLeft ? left + GAP : left - GAP - width;
    const beyond = isTooltipLeft ? tooltip.left - box.left - width - 10 : tooltip.right - box.left + 10;
    const lengths = {
      width, height,
      left: opposite >= 0 && opposite + width <= box.width ? opposite : beyond,
      top: Math.min(Math.max(top - height / 2, 0), box.height - height),
      "background-size": sheet.across * width,
      "background-position-x": -(place % sheet.across) * width,
      "background-position-y": -Math.floor(place / sheet.across) * height,
    };
    for (const [name, pixels] of Object.entries(lengths)) root.style.setProperty(name, `${pixels}px`);
  }
}
