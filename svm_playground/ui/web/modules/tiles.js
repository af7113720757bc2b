// A row of small pictures, of which one is chosen. Its result shows before Streamlit has run the page.

import {button, element} from "./elements.js";
import {Control} from "./control.js";

class Tiles extends Control {
  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    super(component);
    const {label, stops, pictures = [], common = stops.length} = this.data, name = Math.random();
    const row = this.row = element("div", this.root, {class: "svm-tiles", role: "radiogroup", "aria-label": label});
    this.inputs = stops.map((text, stop) => {
      if (stop === common) this.addMore();
      const tile = element("label", row, {class: stop < common ? "" : "svm-rare"});
      const input = element("input", tile, {type: "radio", name});
      element("img", tile, {src: pictures[stop], alt: ""});
      tile.append(text);
      input.addEventListener("change", () => this.settle(stop));
      return input;
    });
  }

  addMore() {
    const more = button(this.row, {icon: "more", text: "Others"});
    more.ariaExpanded = "false";
    more.onclick = () => more.ariaExpanded = String(more.ariaExpanded === "false");
  }

  showValue() {
    this.inputs.forEach((input, stop) => input.checked = stop === this.position);
  }
}

/** @param {Component<Uint8Array>} component */
export default component => Tiles.mount(component);
