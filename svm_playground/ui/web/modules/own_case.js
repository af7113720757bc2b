// What the pad and the box for a sentence have in common. ui/own_case.py sends their data.
// While the hand moves, answers come over the socket. When it rests, Python keeps the value.
import {element} from "./elements.js";
import {live} from "./streamlit_frames.js";
import {unpack} from "./unpack.js";

/** @template Value */
export class OwnCase {
  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    this.component = component;
    /** @type {{name: string, label: string, value: Value, isExample: boolean, html: string, most: number}} */
    this.data = unpack(component.data);
    this.value = this.data.value;
    this.root = element("div", component.parentElement, {class: "svm-case"});
    this.answer = element("div", this.root, {class: "svm-answer"});
  }

  /**
   * Make it when its component first has data, and update it each time.
   * @param {Component<Uint8Array>} component
   */
  static mount(component) {
    const parent = /** @type {{ownCase?: OwnCase<any>}} */ (component.parentElement);
    (parent.ownCase ??= new this(component)).update(component);
  }

  /** @param {Component<Uint8Array>} component */
  update(component) {
    [this.component, this.data] = [component, unpack(component.data)];
    if (JSON.stringify(this.data.value) === JSON.stringify(this.value)) this.show(this.data.html);
    else this.ask();  // The hand has moved on, and the model may be another.
  }

  ask() {
    live.wake();
    live.ask({request: {preview: this.data.name, case: this.value}, onFrame: ({html}) => html && this.show(html)});
  }

  keep() {
    this.component.setStateValue("value", structuredClone(this.value));
  }

  /** @param {string} html from ui/cards.py, which escapes every text */
  show(html) {
    this.answer.innerHTML = html;
  }
}
