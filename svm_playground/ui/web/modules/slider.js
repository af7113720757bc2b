// A slider that moves freely while it is held, and settles on a stop. Its number can be typed.

import {element} from "./elements.js";
import {Control} from "./control.js";
import {write} from "./cover.js";

class Slider extends Control {
  isPressed = false;
  /** @type {string | undefined} It shows until Python has read it. */
  typed;

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    super(component);
    this.value.title = "Click to type a value";
    this.value.addEventListener("click", () => this.startTyping());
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
    input.addEventListener("keydown", ({key}) => key === "Enter" ? this.startTyping() : this.press(["keyup", "blur"]));
    input.addEventListener("input", () => {
      const was = this.position, step = input.valueAsNumber - Math.round(was);
      // From a typed value between two stops, a key goes to the next one.
      if (input.step !== "any" && Math.abs(step) === 1) input.valueAsNumber = step > 0 ? Math.floor(was) + 1 : Math.ceil(was) - 1;
      if (!this.isPressed) return this.settle(input.valueAsNumber);  // as by a screen reader
      this.hold(input.valueAsNumber);
      requestAnimationFrame(() => this.showValue());
    });
  }

  /** Put a box in place of the number. Python reads its text, and says so if it is no value. */
  startTyping() {
    const start = this.value.textContent ?? "";
    const box = element("input", this.heading, {class: "svm-typing", type: "text", maxlength: 24, value: start, "aria-label": `Type ${this.data.label}`});
    box.addEventListener("keydown", ({key}) => {
      if (key === "Escape") box.value = start;
      if (key === "Enter" || key === "Escape") this.input.focus();
    });
    box.addEventListener("blur", () => {
      const typed = box.value.trim();
      box.remove();
      if (!typed || typed === start) return;
      this.report({typed: this.typed = typed});
      this.showValue();
    }, {once: true});
    box.focus();
    box.select();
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
    if (isHeld || this.isSettled) this.typed = undefined;
    const thumb = isHeld || (this.isSettled && preview?.control !== this) ? preview?.thumb(data.name) : undefined;
    write(this.value, input.ariaValueText = thumb?.[1] ?? this.typed ?? (this.isSettled ? data.text : data.stops[Math.round(position)]));
    if (!isHeld) [input.valueAsNumber, input.ariaLabel] = [thumb?.[0] ?? position, data.label];
    input.style.setProperty("--share", `${input.valueAsNumber / (data.stops.length - 1)}`);
  }
}

/** @param {Component<Uint8Array>} component */
export default component => Slider.mount(component);
