// A downloaded page as a host of the canvas. features/playground/slide/ has worked out every picture.

import {Canvas} from "./canvas.js";
import {element} from "./elements.js";
import {unpack} from "./unpack.js";

/**
 * @typedef {{label: string, texts: string[], start: number, ends: string[]}} Slider
 * @typedef {{flat: CanvasMessage, unfolded: CanvasMessage | null, numbers: string[][], warning: string, flatNote: string}} Stop
 */

/** @param {string} selector */
const part = selector => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} selector of an element whose text is a compressed file */
function inflated(selector) {
  const text = atob(part(selector).textContent), bytes = new Uint8Array(text.length);
  for (let k = 0; k < text.length; k++) bytes[k] = text.charCodeAt(k);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

class Slide {
  /** @type {Receipt} */
  receipt = {session: "", client: "", serial: 0};

  /** @param {{sliders: Slider[], stops: Stop[], isUnfolded: boolean}} content */
  constructor({sliders, stops, isUnfolded}) {
    this.sliders = sliders;
    this.stops = stops;
    this.isUnfolded = isUnfolded;
    this.positions = sliders.map(({start}) => start);
    sliders.forEach((slider, k) => this.addSlider(slider, k));
    // The canvas is still sending when it calls, so the answer waits for that to end.
    this.canvas = new Canvas(part("main"), this.stop.flat, {send: mail => queueMicrotask(() => this.receive(mail))});
    this.show();
  }

  get stop() {
    return this.stops[this.sliders.reduce((number, {texts}, k) => number * texts.length + this.positions[k], 0)];
  }

  /** @param {Mail} mail in which the only operations are to unfold and to fold */
  receive({session, client, ops}) {
    const {op, serial} = ops[ops.length - 1];
    [this.isUnfolded, this.receipt] = [op === "unfold", {session, client, serial}];
    this.show();
  }

  /**
   * @param {Slider} slider
   * @param {number} k
   */
  addSlider({label, texts, start, ends}, k) {
    const root = element("div", part("#sliders"), {class: "svm-control"}), heading = element("div", root, {class: "svm-heading"});
    heading.append(label);
    const value = element("span", heading, {class: "svm-value"});
    const input = element("input", root, {type: "range", max: texts.length - 1, value: start, "aria-label": label});
    const words = element("div", root, {class: "svm-ends"});
    for (const word of ends) element("span", words).textContent = word;
    const showValue = () => {
      value.textContent = input.ariaValueText = texts[this.positions[k] = input.valueAsNumber];
      input.style.setProperty("--share", `${input.valueAsNumber / (texts.length - 1)}`);
    };
    showValue();
    input.addEventListener("input", () => {
      showValue();
      this.show();
    });
  }

  show() {
    const {flat, unfolded, numbers, warning, flatNote} = this.stop, message = (this.isUnfolded && unfolded) || flat;
    this.canvas.show({...message, hint: message.hint ?? " ", receipt: this.receipt});
    part("#warning").textContent = warning;
    part("#note").textContent = message === flat ? flatNote : "";
    part("#numbers").replaceChildren();
    for (const texts of numbers) {
      texts.filter(Boolean).forEach((text, k) => element(k ? "dd" : "dt", part("#numbers")).textContent = text);
    }
  }
}

element("script", document.head).textContent = await inflated("#plotly").text();
export const slide = new Slide(unpack(new Uint8Array(await inflated("#content").arrayBuffer())));
