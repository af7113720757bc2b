// A row of small pictures, of which one is chosen. Its result shows before Streamlit has run the page.

import {button, element} from "./elements.js";
import {Control} from "./control.js";

const GAP = 6;  // pixels between the panel and the edge of the screen

class Tiles extends Control {
  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    super(component);
    const {label, stops, pictures = [], common = stops.length, groups = {}} = this.data, name = Math.random();
    const all = element("div", this.root, {role: "radiogroup", "aria-label": label});
    let row = element("div", all, {class: "svm-tiles"});
    this.inputs = stops.map((text, stop) => {
      if (stop === common) row = this.addPanel(row, all);
      if (stop in groups) element("p", row).textContent = groups[stop];
      const tile = element("label", row, {class: "svm-tile"});
      const input = element("input", tile, {type: "radio", name});
      element("img", tile, {src: new URL(pictures[stop], new URL("..", import.meta.url)).href, alt: "", loading: "lazy"});
      tile.append(text);
      input.addEventListener("change", () => this.settle(stop));
      return input;
    });
  }

  /**
   * Add the tile that opens a panel with the rarer choices, and return that panel.
   * @param {HTMLElement} row
   * @param {HTMLElement} parent
   */
  addPanel(row, parent) {
    const more = this.more = button(row, {icon: "more", text: this.data.more ?? "Others"});
    const panel = more.popoverTargetElement = element("div", parent, {class: "svm-panel", popover: "auto"});
    more.className = "svm-tile";
    this.chosenImage = more.insertBefore(element("img", more, {alt: ""}), more.firstChild);
    panel.addEventListener("beforetoggle", () => requestAnimationFrame(() => {
      const {left, bottom} = row.getBoundingClientRect();
      panel.style.left = `${Math.max(Math.min(left, innerWidth - panel.offsetWidth - GAP), GAP)}px`;
      panel.style.top = `${Math.max(Math.min(bottom + GAP, innerHeight - panel.offsetHeight - GAP), GAP)}px`;
    }));
    panel.addEventListener("toggle", () => {
      if (panel.matches(":popover-open")) this.inputs[Math.max(this.position, this.data.common ?? 0)].focus();
    });
    // The arrow keys make clicks too, which have no `detail`. They leave the panel open.
    panel.addEventListener("click", ({detail, target}) => detail && target instanceof HTMLInputElement && panel.hidePopover());
    panel.addEventListener("keydown", event => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();  // It would open the panel again, once the tile has the focus.
      event.target.click();
      panel.hidePopover();
    });
    return panel;
  }

  /** A choice from the panel shows on the tile that opens it, and is named in the heading. */
  showValue() {
    const {position, inputs, data: {stops, common = stops.length}} = this, isRare = position >= common;
    inputs.forEach((input, stop) => input.checked = stop === position);
    this.value.textContent = isRare ? stops[position] : "";
    if (!this.more || !this.chosenImage) return;
    this.more.classList.toggle("svm-chosen", isRare);
    this.more.ariaDescription = isRare ? `${stops[position]} is chosen` : null;
    if (isRare) this.chosenImage.src = inputs[position].parentElement?.querySelector("img")?.src ?? "";
  }
}

/** @param {Component<Uint8Array>} component */
export default component => Tiles.mount(component);
