// The buttons and keys of a page in steps. features/lessons/steps.py sends their data.
// Presses are counted here, and Python is told the step that they add up to. So a report that
// Streamlit drops or repeats does no harm.

import {element, showIcon} from "./elements.js";
import {unpack} from "./unpack.js";

/** @typedef {{title: string, path: string}} Neighbour a page of the course */

/**
 * @typedef {object} Data
 * @property {string[]} titles
 * @property {number} step counted from 1
 * @property {{number: number} | null} heard the last move that Python has taken in
 * @property {Neighbour} after
 * @property {Neighbour | null} before
 */

/** @type {Record<string, number>} */
const WAYS = {ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1};
const USES_ALL_KEYS = 'textarea, [role="dialog"], [role="listbox"], [role="menu"]';
const USES_ARROWS = `${USES_ALL_KEYS}, input:not([type="checkbox"]), [role="radiogroup"], [role="tablist"], [role="application"], .katex-display, pre`;

let moves = 0;
let carried = 0;  // the sum of the presses that were made on the way to the next page
/** @type {Stepper | undefined} */
let present;

/**
 * Which way a key leads: -1, 1, or 0 if it is not meant for the steps.
 * @param {KeyboardEvent} event
 */
function wayOf({key, target, altKey, ctrlKey, metaKey, shiftKey}) {
  const owners = key?.startsWith("Arrow") ? USES_ARROWS : USES_ALL_KEYS;
  const isTaken = target instanceof Element && target.closest(owners);
  return isTaken || altKey || ctrlKey || metaKey || shiftKey ? 0 : WAYS[key] ?? 0;
}

const pressedCues = new WeakSet();

/**
 * A step may have a button that shows something, with a key such as "cue_2_line". As in a slide
 * show, the key for Next presses it first. Return whether there was one to press.
 * @param {number} step
 */
function pressCue(step) {
  const cue = document.querySelector(`[class*="st-key-cue_${step}_"]:not([data-retained]) button`);
  if (!(cue instanceof HTMLElement) || pressedCues.has(cue)) return false;
  pressedCues.add(cue);
  cue.click();
  return true;
}

class Stepper {
  step = 1;  // 0, or one more than the last, on the way to another page
  awaited = 0;  // the number of its last move

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    this.component = component;
    /** @type {Data} */
    this.data = unpack(component.data);
    this.root = element("nav", component.parentElement, {class: "svm-stepper", "aria-label": "Steps"});
    this.back = this.addArrow("svm-back", "left", -1);
    this.numbers = this.data.titles.map((title, k) => {
      const button = element("button", this.root, {class: "svm-number", title, "aria-label": `Step ${k + 1}: ${title}`});
      button.textContent = `${k + 1}`;
      button.addEventListener("click", () => this.isLeaving || this.goTo(k + 1));
      return button;
    });
    this.next = this.addArrow("svm-next", "right", 1);
  }

  get isHeard() {
    return (this.data.heard?.number ?? 0) >= this.awaited;
  }

  get isLeaving() {
    return this.step < 1 || this.step > this.numbers.length;
  }

  /**
   * @param {string} name
   * @param {import("./elements.js").Icon} icon
   * @param {number} way
   */
  addArrow(name, icon, way) {
    const button = element("button", this.root, {class: name, title: way > 0 ? "→ or Page Down" : "← or Page Up"});
    showIcon(button, icon);
    button.addEventListener("click", () => this.move(way));
    return {button, label: element("span", button)};
  }

  /** @param {Component<Uint8Array>} component */
  update(component) {
    const was = this.data.step;
    [this.component, this.data] = [component, unpack(component.data)];
    if (this.isHeard) {
      if (this.isLeaving) this.leave();
      else this.step = this.data.step;
    }
    if (this.data.step !== was) this.root.closest('[data-testid="stMain"]')?.scrollTo(0, 0);
    this.draw();
  }

  /** As by the browser's Forward. Streamlit's own ways can leave a wrong address in the history. */
  leave() {
    const {before, after} = this.data, isBack = this.step < 1 && before;
    const url = new URL((isBack ? before : after).path + location.search, location.href);
    if (isBack) url.searchParams.set("step", "last");
    else url.searchParams.delete("step");
    history.pushState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** @param {number} by */
  move(by) {
    if (this.isLeaving) carried += by;
    else this.goTo(this.step + by);
  }

  /** @param {number} asked */
  goTo(asked) {
    const step = Math.min(Math.max(asked, this.data.before ? 0 : 1), this.numbers.length + 1);
    if (step === this.step) return;
    this.step = step;
    if (!this.isLeaving) {
      this.awaited = ++moves;
      this.component.setStateValue("move", {number: this.awaited, step});
    } else if (this.isHeard) this.leave();
    this.draw();
  }

  draw() {
    const {back, next, numbers, data} = this, step = Math.min(Math.max(this.step, 1), numbers.length);
    numbers.forEach((button, k) => button.ariaCurrent = k + 1 === step ? "step" : null);
    back.label.textContent = "Back";
    back.button.ariaLabel = step === 1 && data.before ? `Back to ${data.before.title}` : "Back";
    back.button.ariaDisabled = `${step === 1 && !data.before}`;
    next.label.textContent = next.button.ariaLabel = step === numbers.length ? `Next: ${data.after.title}` : "Next";
  }
}

addEventListener("keydown", event => {
  const way = wayOf(event);
  if (!way || !present) return;
  if (present.root.isConnected) event.preventDefault();  // Page Down would also move a slider.
  if (event.repeat || (way > 0 && pressCue(present.step))) return;
  if (present.root.isConnected || present.isLeaving) present.move(way);
}, true);
// The next page may have no steps. Presses that were made on it must not count on a later one.
for (const type of ["click", "popstate"]) {
  addEventListener(type, () => {
    if (!present?.root.isConnected) [present, carried] = [undefined, 0];
  }, true);
}

/** @param {Component<Uint8Array>} component */
export default function update(component) {
  const parent = /** @type {{stepper?: Stepper}} */ (component.parentElement), isNew = !parent.stepper;
  present = parent.stepper ??= new Stepper(component);
  present.update(component);
  if (!isNew) return;
  present.move(carried);
  carried = 0;
}
