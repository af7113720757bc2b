// A slider that moves freely while it is held, and settles on a stop. ui/slider.py sends its data.

import {button, element} from "../untyped.js";
import {write} from "./cover.js";
import {Preview} from "./preview.js";
import {unpack} from "./unpack.js";

/**
 * @typedef {object} Data
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string | null} preview
 * @property {string[]} stops their texts
 * @property {number} position
 * @property {string} text of the value, which may lie between two stops
 * @property {boolean} isContinuous
 * @property {number} moves the number of the last move that Python has taken in
 */

let moves = 0;  // of all sliders on the page

class Slider {
  awaited = 0;  // the number of its last move; infinite from a change until it is let go
  isPressed = false;

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    this.component = component;
    /** @type {Data} */
    this.data = unpack(component.data);
    this.root = element("div", component.parentElement, {class: "svm-slider"});
    const line = element("div", this.root);
    this.label = element("span", line, {"aria-hidden": true});
    if (this.data.help) this.addHelp(line);
    this.value = element("span", line, {class: "svm-value", "aria-hidden": true});
    const input = this.input = element("input", this.root, {type: "range"});

    input.addEventListener("pointerdown", () => {
      if (this.data.isContinuous) input.step = "any";  // Keys still go from stop to stop.
      this.press(["pointerup", "pointercancel", "blur"]);
    });
    input.addEventListener("keydown", () => this.press(["keyup", "blur"]));
    input.addEventListener("input", () => {
      this.awaited = Infinity;
      this.preview?.follow(this);
      if (this.isPressed) requestAnimationFrame(() => this.showValue());
      else this.letGo();
    });
  }

  get preview() {
    return this.data.preview ? Preview.named(this.data.preview) : null;
  }

  /** @returns {[string, number]} */
  get place() {
    return [this.data.name, this.input.valueAsNumber];
  }

  /** @param {Component<Uint8Array>} component */
  update(component) {
    [this.component, this.data] = [component, unpack(component.data)];
    const {input, data: {label, stops, position}} = this;
    moves = Math.max(moves, this.data.moves);
    this.label.textContent = input.ariaLabel = label;
    input.max = `${stops.length - 1}`;
    if (this.data.moves >= this.awaited) input.valueAsNumber = position;
    this.showValue();
  }

  /** @param {string[]} ends the events that let go */
  press(ends) {
    if (this.isPressed) return;
    this.isPressed = true;
    const pressing = new AbortController();
    for (const type of ends) {
      addEventListener(type, event => {
        if (type === "blur" && event.target !== this.input && event.target !== window) return;
        pressing.abort();
        this.letGo();
      }, {capture: true, signal: pressing.signal});
    }
  }

  letGo() {
    const {input} = this, stop = Math.round(input.valueAsNumber);
    [this.isPressed, input.step, input.valueAsNumber] = [false, "1", stop];
    if (this.awaited < Infinity) return;
    this.awaited = ++moves;
    this.component.setStateValue("move", {number: this.awaited, stop});
    this.preview?.letGo();
    this.showValue();
  }

  /** While frames keep up, it names the value that the picture was drawn for. */
  showValue() {
    const {input, preview, data} = this, position = input.valueAsNumber;
    const inFrame = this.awaited === Infinity && preview?.isQuick && preview.frame?.label;
    const text = data.moves >= this.awaited ? data.text : inFrame || data.stops[Math.round(position)];
    write(this.value, input.ariaValueText = text);
    input.style.setProperty("--share", `${position / (data.stops.length - 1)}`);
  }

  /** @param {HTMLElement} line */
  addHelp(line) {
    const mark = button(line, {icon: "help"}), tip = element("div", line, {popover: "manual", role: "tooltip"});
    mark.ariaLabel = `Help for ${this.data.label}`;
    mark.ariaDescription = tip.textContent = this.data.help;
    const show = () => {
      const {left, top} = this.root.getBoundingClientRect();
      Object.assign(tip.style, {left: `${left}px`, bottom: `${innerHeight - top + 4}px`});
      tip.togglePopover(true);
    };
    for (const type of ["pointerenter", "focus", "click"]) mark.addEventListener(type, show);
    for (const type of ["pointerleave", "blur", "keydown"]) mark.addEventListener(type, () => tip.togglePopover(false));
  }
}

/** @param {Component<Uint8Array>} component */
export default function update(component) {
  const parent = /** @type {{slider?: Slider}} */ (component.parentElement);
  (parent.slider ??= new Slider(component)).update(component);
}
