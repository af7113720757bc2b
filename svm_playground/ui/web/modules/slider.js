// A slider that moves freely while it is held, and settles on a stop.

import {element} from "./elements.js";
import {Control} from "./control.js";
import {write} from "./cover.js";

class Slider extends Control {
  isPressed = false;

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    super(component);
    this.value = element("span", this.heading, {class: "svm-value", "aria-hidden": true});
    const input = this.input = element("input", this.root, {type: "range", max: this.data.stops.length - 1});
    if (this.data.ends) {
      const ends = element("div", this.root, {class: "svm-ends", "aria-hidden": true});
      for (const word of this.data.ends) element("span", ends).textContent = word;
      input.ariaDescription = `From ${this.data.ends.join(" to ")}`;
    }
    input.addEventListener("pointerdown", () => {
      if (this.data.isContinuous) input.step = "any";  // Keys still go from stop to stop.
      this.press(["pointerup", "pointercancel", "blur"]);
    });
    input.addEventListener("keydown", () => this.press(["keyup", "blur"]));
    input.addEventListener("input", () => {
      const was = this.position, step = input.valueAsNumber - Math.round(was);
      // From a typed value between two stops, a key goes to the next one.
      if (input.step !== "any" && Math.abs(step) === 1) input.valueAsNumber = step > 0 ? Math.floor(was) + 1 : Math.ceil(was) - 1;
      if (!this.isPressed) return this.settle(input.valueAsNumber);  // as by a screen reader
      this.hold(input.valueAsNumber);
      requestAnimationFrame(() => this.showValue());
    });
  }

  /** @param {string[]} ends the events that let go */
  press(ends) {
    if (this.isPressed) return;
    this.isPressed = true;
    const pressing = new AbortController(), start = {position: this.position, awaited: this.awaited};
    for (const type of ends) {
      addEventListener(type, event => {
        if (type === "blur" && event.target !== this.input && event.target !== window) return;
        pressing.abort();
        [this.isPressed, this.input.step] = [false, "1"];
        if (this.awaited !== Infinity) return;
        // A swipe that scrolls the page changes nothing. Nor does a click on a typed value's thumb.
        const stop = Math.round(this.position), isInPlace = type === "pointerup" && stop === Math.round(start.position);
        if (type === "pointercancel" || isInPlace) this.cancel(start);
        else this.settle(stop);
      }, {capture: true, signal: pressing.signal});
    }
  }

  showValue() {
    const {input, preview, data, position} = this, isHeld = this.awaited === Infinity;
    const thumb = isHeld || (this.isSettled && preview?.control !== this) ? preview?.thumb(data.name) : undefined;
    write(this.value, input.ariaValueText = thumb?.[1] ?? (this.isSettled ? data.text : data.stops[Math.round(position)]));
    if (!isHeld) [input.valueAsNumber, input.ariaLabel] = [thumb?.[0] ?? position, data.label];
    input.style.setProperty("--share", `${input.valueAsNumber / (data.stops.length - 1)}`);
  }
}

/** @param {Component<Uint8Array>} component */
export default component => Slider.mount(component);
