// What our slider and our row of tiles have in common. ui/live_control.py sends their data.

import {button, element} from "./elements.js";
import {Preview} from "./preview.js";
import {frames} from "./streamlit_frames.js";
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
 * @property {string[]} [ends] a slider's words for its two ends
 * @property {string[]} [pictures] the tiles' images, as data or as paths in `web/`
 * @property {number} [common] how many tiles show before the others are asked for
 * @property {string} [more] the name of the tile that shows the others
 * @property {Record<number, string>} [groups] titles among the others, by the stop that each stands before
 * @property {number} moves the number of the last move that Python has taken in
 */

let moves = 0;  // of all the controls on the page

export class Control {
  awaited = 0;  // the number of its last move; infinite from a change until it is let go
  position = 0;

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    this.component = component;
    /** @type {Data} */
    this.data = unpack(component.data);
    this.root = element("div", component.parentElement, {class: "svm-control"});
    this.heading = element("div", this.root, {class: "svm-heading"});
    this.label = element("span", this.heading, {"aria-hidden": true});
    if (this.data.help) this.addHelp();
    this.value = element("span", this.heading, {class: "svm-value", "aria-hidden": true});
  }

  /**
   * Make the control when its component first has data, and update it each time.
   * @param {Component<Uint8Array>} component
   */
  static mount(component) {
    const parent = /** @type {{control?: Control}} */ (component.parentElement);
    (parent.control ??= new this(component)).update(component);
  }

  get preview() {
    return this.data.preview ? Preview.named(this.data.preview, frames) : null;
  }

  /** Whether Python's value counts, because it has heard all that was done here. */
  get isSettled() {
    return this.data.moves >= this.awaited;
  }

  /** @param {Component<Uint8Array>} component */
  update(component) {
    [this.component, this.data] = [component, unpack(component.data)];
    this.label.textContent = this.data.label;
    this.preview?.controls.add(this);
    if (this.isSettled) this.position = this.data.position;
    this.showValue();
  }

  /** @param {number} position */
  hold(position) {
    [this.position, this.awaited] = [position, Infinity];
    this.preview?.follow(this);
  }

  /** @param {number} stop */
  settle(stop) {
    this.position = stop;
    this.report({stop});
    this.preview?.letGo(this);
    this.showValue();
  }

  /** @param {{stop: number} | {typed: string}} move */
  report(move) {
    this.awaited = ++moves;
    this.component.setStateValue("move", {number: this.awaited, ...move});
  }

  /**
   * Go back to before a gesture.
   * @param {{position: number, awaited: number}} start
   */
  cancel({position, awaited}) {
    [this.position, this.awaited] = [position, awaited];
    this.preview?.letGo(this);
    this.update(this.component);
  }

  showValue() {}

  addHelp() {
    const mark = button(this.heading, {icon: "help"});
    const tip = element("div", this.heading, {popover: "auto", role: "tooltip"});
    mark.ariaLabel = `Help for ${this.data.label}`;
    mark.ariaDescription = tip.textContent = this.data.help;
    const show = () => {
      const {left, top} = this.root.getBoundingClientRect();
      tip.togglePopover(true);
      tip.style.left = `${Math.min(left, innerWidth - tip.offsetWidth - 4)}px`;
      tip.style.top = `${top > tip.offsetHeight + 8 ? top - tip.offsetHeight - 4 : top + this.root.offsetHeight}px`;
    };
    for (const type of ["pointerenter", "focus", "click"]) mark.addEventListener(type, show);
    for (const type of ["pointerleave", "blur", "keydown"]) mark.addEventListener(type, () => tip.togglePopover(false));
  }
}
