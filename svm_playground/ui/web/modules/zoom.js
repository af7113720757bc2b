// Zoom and pan. The axes move at once. Python hears of a gesture at its end, so that the address is
// written once: Safari allows only a hundred writes in a short time.

import {button, element} from "./elements.js";

const WHEEL_MS = 250;  // A wheel that rests for this long has been let go.

export class Zoom {
  /** @type {number[] | null} left, right, bottom and top, or null at home */
  window = null;
  span = 0;  // between two fingers, in pixels
  wheelTimer = 0;

  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {HTMLElement} stage
   */
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.buttons = element("div", stage, {class: "svm-zoom"});
    button(this.buttons, {icon: "plus", title: "Zoom in (Ctrl + wheel)", onClick: () => this.by(1 / 1.5)});
    button(this.buttons, {icon: "minus", title: "Zoom out", onClick: () => this.by(1.5)});
    this.home = button(this.buttons, {icon: "fit", title: "Show everything", onClick: () => this.set(null)});
    stage.addEventListener("wheel", event => this.wheel(event), {passive: false});
    stage.addEventListener("touchstart", event => this.pinch(event), {passive: false});
    stage.addEventListener("touchmove", event => this.pinch(event), {passive: false});
  }

  get isOn() {
    return Boolean(this.canvas.message.zooming && this.canvas.plot.axes);
  }

  /** The plot's width over its height. */
  get aspect() {
    const {axes} = this.canvas.plot;
    return axes ? axes[0]._length / axes[1]._length : 1;
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    const {canvas} = this;
    if (!this.isOn || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (canvas.gesture && canvas.held?.op !== "look") return;
    if (!canvas.gesture) canvas.hold();
    const {gesture, plot} = canvas;
    this.by(Math.exp(Math.min(Math.max(event.deltaY, -40), 40) / 150), plot.toData(plot.pixels(event)));
    clearTimeout(this.wheelTimer);
    this.wheelTimer = setTimeout(() => gesture?.abort(), WHEEL_MS);
  }

  /**
   * Two fingers zoom. What the first did before the second landed is dropped.
   * @param {TouchEvent} event
   */
  pinch(event) {
    if (!this.isOn || event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const {canvas} = this, [a, b] = Array.from(event.touches, touch => canvas.plot.pixels(touch));
    const span = Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (event.type === "touchstart") canvas.cancelGesture();
    if (!canvas.gesture) canvas.hold();
    else this.by(this.span / span, canvas.plot.toData([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]));
    this.span = span;
  }

  /**
   * @param {number} factor
   * @param {Pair} [centre]
   */
  by(factor, centre) {
    const [left, right, bottom, top] = this.window ?? this.canvas.plot.window;
    const [x, y] = centre ?? [(left + right) / 2, (bottom + top) / 2];
    const [from, to] = this.canvas.message.zooming?.home ?? [left, right], closeness = (to - from) / (right - left) / factor;
    if (closeness > 1e4 || closeness < 1e-2) return;
    this.set([x + factor * (left - x), x + factor * (right - x), y + factor * (bottom - y), y + factor * (top - y)]);
  }

  /**
   * Start a pan at these pixels, and return what to do as the pointer moves.
   * @param {Pair} at
   * @returns {(to: Pair) => void}
   */
  pan(at) {
    const {window: start, axes = []} = this.canvas.plot, slopes = axes.map(axis => axis._m);
    return to => this.set(start.map((edge, k) => edge - (to[k >> 1] - at[k >> 1]) / slopes[k >> 1]));
  }

  /** @param {number[] | null} window */
  set(window) {
    const {canvas} = this, op = {op: "look", zoom: this.window = window, aspect: this.aspect};
    if (canvas.gesture) canvas.send(op);
    else canvas.act(op);
    canvas.redraw();
  }

  /**
   * Before a figure is drawn. Python's window counts once it has heard all that we had to say.
   * @param {Figure["layout"]} layout
   */
  applyTo(layout) {
    const {message: {zooming: view}, mail} = this.canvas;
    if (!view || !layout.xaxis) return;
    if (!mail.ops.some(({op}) => op === "look")) this.window = view.zoom;
    const window = this.window ?? view.home;
    [layout.xaxis.range, layout.yaxis.range] = [window.slice(0, 2), window.slice(2)];
  }

  /** After a figure is drawn. */
  update() {
    const {message: {zooming: view}, plot: {axes}, isBusy} = this.canvas;
    this.buttons.hidden = !this.isOn;
    if (!view || !axes) return;
    this.home.hidden = !this.window;
    Object.assign(this.buttons.style, {left: `${axes[0]._offset + 6}px`, top: `${axes[1]._offset + 6}px`});
    const misfit = Math.abs(Math.log(this.aspect / view.aspect));
    if (misfit > 0.08 && !isBusy) this.canvas.act({op: "look", zoom: this.window, aspect: this.aspect});
  }
}
