// A pad to draw on, with the mouse or a finger.
import {button, element} from "./elements.js";
import {OwnCase} from "./own_case.js";

const SIDE = 100, SHORTEST_STEP = 1;

/** @extends {OwnCase<Pair[][]>} */
class Pad extends OwnCase {
  /** @type {number | null} the one that draws */
  pointer = null;

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    super(component);
    const box = element("div", this.root, {class: "svm-pad"});
    box.innerHTML = `<svg viewBox="0 0 ${SIDE} ${SIDE}" role="img"><path/></svg>`;
    this.root.classList.add("svm-drawing");
    this.root.prepend(box);
    this.sheet = /** @type {SVGSVGElement} */ (box.firstElementChild);
    this.sheet.ariaLabel = element("span", box).textContent = this.data.label;
    this.isExample = this.data.isExample;
    const buttons = element("div", box);
    button(buttons, {text: "Undo", title: "Take back the last stroke", onClick: () => this.keepOnly(this.value.slice(0, -1))});
    button(buttons, {text: "Clear", onClick: () => this.keepOnly([])});
    this.sheet.addEventListener("pointerdown", event => this.press(event));
    this.sheet.addEventListener("pointermove", event => event.pointerId === this.pointer && this.extend(event));
    this.sheet.addEventListener("lostpointercapture", event => event.pointerId === this.pointer && this.letGo());
    this.draw();
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button || this.pointer !== null) return;
    event.preventDefault();
    if (this.isExample) [this.value, this.isExample] = [[], false];
    if (this.value.flat().length >= this.data.most) return;
    this.sheet.setPointerCapture(this.pointer = event.pointerId);
    this.value.push([]);
    this.extend(event);
  }

  /** @param {PointerEvent} event */
  extend({clientX, clientY}) {
    const {left, top, width} = this.sheet.getBoundingClientRect(), stroke = this.value[this.value.length - 1];
    const [x, y] = [clientX - left, clientY - top].map(pixels => Math.round(10 * SIDE * Math.min(Math.max(pixels / width, 0), 1)) / 10);
    const [lastX, lastY] = stroke.at(-1) ?? [Infinity, 0];
    if (Math.hypot(x - lastX, y - lastY) < SHORTEST_STEP || this.value.flat().length >= this.data.most) return;
    stroke.push([x, y]);
    this.draw();
    this.ask();
  }

  letGo() {
    this.pointer = null;
    this.keep();
  }

  /** @param {Pair[][]} strokes */
  keepOnly(strokes) {
    [this.value, this.isExample] = [strokes, false];
    this.draw();
    this.ask();
    this.letGo();
  }

  draw() {
    this.sheet.classList.toggle("svm-example", this.isExample);
    this.sheet.firstElementChild?.setAttribute("d", this.value.map(stroke => `M${stroke[0]}L${stroke.join(" ")}`).join(""));
  }
}

/** @param {Component<Uint8Array>} component */
export default component => Pad.mount(component);
