// A box to type a sentence in.
import {element} from "./elements.js";
import {OwnCase} from "./own_case.js";

const REST_MS = 700;

/** @extends {OwnCase<string>} */
class Sentence extends OwnCase {
  timer = 0;

  /** @param {Component<Uint8Array>} component */
  constructor(component) {
    super(component);
    const {label, most} = this.data;
    const box = element("textarea", this.root, {rows: 2, maxlength: most, dir: "auto", placeholder: label, "aria-label": label});
    this.root.prepend(box);
    box.value = this.value;
    if (this.data.isExample) box.addEventListener("focus", () => box.select(), {once: true});
    box.addEventListener("input", () => {
      this.value = box.value.replace(/\p{Surrogate}/gu, "\ufffd");  // Half a character cannot be sent.
      this.ask();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.keep(), REST_MS);
    });
    box.addEventListener("change", () => this.keep());
  }

  keep() {
    clearTimeout(this.timer);
    super.keep();
  }
}

/** @param {Component<Uint8Array>} component */
export default component => Sentence.mount(component);
