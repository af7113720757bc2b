// The pointer's stand-in for a keyboard: arrows move a crosshair, and Enter uses the tool there.

import {element} from "./elements.js";

/** @type {Record<string, Pair | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
export const KEYS_HINT = "Arrows move the crosshair, Enter uses the tool, and Shift + arrows carry a point or pan.";
const STRIDE = 10, KEY_REACH = 16;  // pixels

export class Cursor {
  /** @type {Pair | null} in pixels from the corner of the axes */
  at = null;
  /** @type {((to: Pair) => void) | null} while Shift holds something */
  follow = null;

  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {HTMLElement} stage
   */
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.stage = stage;
    this.mark = element("div", stage, {class: "svm-cursor", "aria-hidden": true});
    stage.addEventListener("keydown", event => event.target === stage && this.press(event));
    stage.addEventListener("keyup", event => event.key === "Shift" && this.letGo());
    stage.addEventListener("blur", () => this.letGo());
    for (const type of ["focus", "blur"]) stage.addEventListener(type, () => this.update());
  }

  get isOn() {
    return this.stage.matches(":focus-visible");
  }

  update() {
    const {plot, tool, toolbar} = this.canvas, isUsable = Boolean(tool && plot.axes);
    const attributes = {tabindex: "0", role: "application", "aria-label": KEYS_HINT};
    for (const [name, value] of Object.entries(attributes)) {
      if (isUsable) this.stage.setAttribute(name, value);
      else this.stage.removeAttribute(name);
    }
    toolbar.update();
    if (!isUsable) return;
    const at = this.at = plot.onAxes((axis, k) => Math.min(Math.max(this.at?.[k] ?? axis._length / 2, 0), axis._length));
    [this.mark.style.left, this.mark.style.top] = plot.onAxes((axis, k) => axis._offset + at[k]).map(pixels => `${pixels}px`);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const {canvas, at} = this, arrow = ARROWS[event.key];
    if (!at || !(arrow || event.key === "Enter") || (canvas.gesture && !this.follow)) return;
    event.preventDefault();
    if (!(arrow && event.shiftKey)) this.letGo();
    if (!arrow || event.shiftKey) this.follow ??= this.takeHold(at);
    if (arrow) this.at = [at[0] + STRIDE * arrow[0], at[1] + STRIDE * arrow[1]];
    this.update();
    const to = this.at ?? at;
    if (arrow) this.follow?.(to);
    else this.letGo();
    const [xval, yval] = canvas.plot.toData(to);
    if (!canvas.overlay.isOpen) Plotly.Fx.hover(canvas.plot.div, {xval, yval});
  }

  /**
   * This is like a press of the pointer, and lasts until Shift is released.
   * @param {Pair} at
   */
  takeHold(at) {
    const {canvas} = this, signal = canvas.hold();
    signal.addEventListener("abort", () => this.follow = null);
    return canvas.toolInUse?.start(canvas, at, KEY_REACH, signal) ?? (canvas.zoom.isOn ? canvas.zoom.pan(at) : () => {});
  }

  letGo() {
    if (this.follow) this.canvas.gesture?.abort();
  }
}
