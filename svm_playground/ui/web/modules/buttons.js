// A row of buttons, of which one is chosen. Its picture shows before Streamlit has run the page.

import {element} from "../untyped.js";
import {Control} from "./control.js";

class Buttons extends Control {
  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    super(component);
    const row = element("div", this.root, {role: "radiogroup", "aria-label": this.data.label}), name = Math.random();
    this.inputs = this.data.stops.map((text, stop) => {
      const label = element("label", row), input = element("input", label, {type: "radio", name});
      label.append(text);
      input.addEventListener("change", () => this.settle(stop));
      return input;
    });
  }

  showValue() {
    this.inputs[this.position].checked = true;
  }
}

/** @param {Component<Uint8Array>} component */
export default component => Buttons.mount(component);
