// The button Unfold and its slider. Python knows only whether the picture is unfolded. With the
// unfolded picture it sends the film that leads there, and the time within that film is kept here.

import {button, element, showIcon} from "./elements.js";
import {frameAt} from "./morph.js";
import {Raster} from "./raster.js";

const SECONDS = 4;
const BETWEEN = "On the way. Only the two ends are exact; the steps between guide the eye.";

export class Unfolder {
  time = 0;  // from 0, flat, to 1, unfolded
  direction = 0;  // in which it plays: 1 or -1, or 0 while it stands
  isHeld = false;
  frame = 0;
  raster = new Raster();

  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {HTMLElement} parent
   */
  constructor(canvas, parent) {
    this.canvas = canvas;
    this.root = element("div", parent, {class: "svm-unfold"});
    this.button = button(this.root, {icon: "play", text: "Unfold", onClick: () => this.play(this.goesBack ? -1 : 1)});
    this.slider = element("input", this.root, {type: "range", max: 1, step: 0.005, value: 0, "aria-label": "How far it is unfolded"});
    this.slider.addEventListener("input", () => this.scrub(Number(this.slider.value)));
    this.slider.addEventListener("keydown", event => this.step(event));
    this.slider.addEventListener("pointerdown", () => this.isHeld = true);
    for (const type of ["pointerup", "pointercancel", "change", "blur"]) {
      this.slider.addEventListener(type, () => {
        this.isHeld = false;
        this.scrub(this.time);
      });
    }
  }

  get goesBack() {
    return this.direction ? this.direction > 0 : this.time === 1;
  }

  get hasFilm() {
    return Boolean(this.canvas.message.is_unfolded && this.canvas.message.figure.film);
  }

  /** The last thing that was asked of Python and is not yet answered. */
  get request() {
    return this.canvas.mail.ops.filter(({op}) => op === "unfold" || op === "fold").at(-1)?.op;
  }

  get isBetween() {
    return this.hasFilm && this.time < 1;
  }

  /** After Python's data has come. It may have been changed from elsewhere, as by a link. */
  update() {
    const {is_unfolded: isUnfolded, has_model: hasModel} = this.canvas.message;
    this.root.hidden = isUnfolded === null;
    this.button.disabled = this.slider.disabled = !hasModel && !isUnfolded;
    if (!this.request && !this.isHeld) {
      if (!isUnfolded) [this.time, this.direction, this.canvas.toolbar.row.style.minHeight] = [0, 0, ""];
      else if (!this.hasFilm || !(this.time || this.direction)) [this.time, this.direction] = [1, 0];
    }
    this.show();
  }

  /** Unfold the picture, if it is flat, and wait until its film has come or has been refused. */
  async fetchFilm() {
    if (!this.hasFilm) this.scrub(1);
    while (this.request && this.root.isConnected) await new Promise(done => setTimeout(done, 50));
    if (!this.hasFilm) throw new Error("There is no model to unfold.");
  }

  /** A preview has no film, so it shows the end. */
  giveWay() {
    if (this.isBetween && this.time) this.scrub(1);
  }

  /** @param {number} direction */
  play(direction) {
    const isAtOnce = matchMedia("(prefers-reduced-motion)").matches || (direction < 0 && !this.hasFilm);
    if (isAtOnce) return this.scrub(direction > 0 ? 1 : 0);
    this.direction = direction;
    cancelAnimationFrame(this.frame);
    let before = performance.now();
    const tick = () => {
      const now = performance.now(), step = this.hasFilm ? Math.min(now - before, 100) / 1000 / SECONDS : 0;
      before = now;
      if (!this.direction || !this.root.isConnected) return;
      this.time = Math.min(Math.max(this.time + this.direction * step, 0), 1);
      if (this.time === (this.direction > 0 ? 1 : 0)) this.direction = 0;
      this.moved();  // First, so that its drawing comes before the next tick.
      if (this.direction) this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  /** @param {number} time */
  scrub(time) {
    [this.time, this.direction] = [time, 0];
    this.moved();
  }

  /**
   * The slider's own steps are too fine for a key.
   * @param {KeyboardEvent} event
   */
  step(event) {
    const way = {ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1}[event.key];
    if (!way) return;
    event.preventDefault();
    this.scrub(Math.min(Math.max(Math.round(20 * this.time) + way, 0), 20) / 20);
  }

  moved() {
    const {canvas, request} = this, isOn = request ? request === "unfold" : canvas.message.is_unfolded;
    const isWanted = this.time > 0 || this.direction > 0 || (this.isHeld && isOn);
    // The tools go while it is unfolded. If they took two lines, the picture must not move up.
    if (isWanted && !isOn) canvas.toolbar.row.style.minHeight = `${canvas.toolbar.row.offsetHeight}px`;
    if (isWanted !== isOn) canvas.act({op: isWanted ? "unfold" : "fold"});
    this.show();
    if (this.hasFilm) canvas.redraw();
  }

  show() {
    const [, text] = this.button.childNodes, words = this.goesBack ? "Fold back" : "Unfold";
    if (text.textContent !== words) {
      text.textContent = words;
      showIcon(this.button, this.goesBack ? "fold" : "play");
    }
    this.button.title = this.goesBack ? "Back to the data's own space" : "Watch the boundary straighten in feature space";
    this.slider.value = String(this.time);
    this.root.classList.toggle("svm-flat", !this.time && !this.direction);
    this.canvas.stage.classList.toggle("svm-between", this.isBetween);
    const {toolbar} = this.canvas, note = this.isBetween ? BETWEEN : undefined;
    if (toolbar.note === note) return;
    toolbar.note = note;
    toolbar.update();
  }

  /** @param {Figure & {film: Unfolding}} figure */
  draw(figure) {
    const {overlay, plot} = this.canvas;
    overlay.open(figure, true);
    plot.fitted({...figure, data: figure.film.marks});  // In a narrow box, this shrinks them.
    overlay.painter.paint({data: frameAt(figure, overlay, this.raster, this.time, !this.direction && !this.isHeld), layout: {}}, [x => x, y => y]);
  }
}
