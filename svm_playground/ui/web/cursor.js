// The pointer's stand-in for a keyboard: arrows move a crosshair, and Enter uses the tool there.

import {element} from "./plot.js";
import {TOOLS} from "./tools.js";

const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
export const KEYS_HINT = "Arrows move the crosshair, Enter uses the tool, and Shift + arrows carry a point or pan.";
const STRIDE = 10, KEY_REACH = 16;  // pixels

export class Cursor {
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
    const attributes = {tabindex: 0, role: "application", "aria-label": KEYS_HINT};
    for (const [name, value] of Object.entries(attributes)) {
      if (isUsable) this.stage.setAttribute(name, value);
      else this.stage.removeAttribute(name);
    }
    toolbar.update();
    if (!isUsable) return;
    this.at = plot.axes.map((axis, k) => Math.min(Math.max(this.at?.[k] ?? axis._length / 2, 0), axis._length));
    [this.mark.style.left, this.mark.style.top] = plot.axes.map((axis, k) => `${axis._offset + this.at[k]}px`);
  }

  press(event) {
    const {canvas, at} = this, arrow = ARROWS[event.key];
    if (!(arrow || event.key === "Enter") || (canvas.gesture && !this.follow)) return;
    event.preventDefault();
    if (!(arrow && event.shiftKey)) this.letGo();
    if (!arrow || event.shiftKey) this.follow ??= this.takeHold(at);
    if (arrow) this.at = at.map((value, k) => value + STRIDE * arrow[k]);
    this.update();
    if (arrow) this.follow?.(this.at);
    else this.letGo();
    const [xval, yval] = canvas.plot.toData(this.at);
    if (!canvas.overlay.isOpen) Plotly.Fx.hover(canvas.plot.div, {xval, yval});
  }

  // Like a press of the pointer, which lasts until Shift is released.
  takeHold(at) {
    const {canvas} = this, signal = canvas.hold();
    signal.addEventListener("abort", () => this.follow = null);
    return TOOLS[canvas.tool].start(canvas, at, KEY_REACH, signal) ?? (canvas.zoom.isOn ? canvas.zoom.pan(at) : () => {});
  }

  letGo() {
    if (this.follow) this.canvas.gesture.abort();
  }
}
