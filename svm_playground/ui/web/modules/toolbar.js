// The buttons above the picture. Python says which tools and buttons there are.

import {TOOLS} from "../tools.js";
import {KEYS_HINT} from "./cursor.js";
import {button, element} from "./elements.js";

const GLYPHS = "●▲■◆▼⬟★⧗";  // like the classes' symbols in theme.py
/** @type {Record<ToolbarButton, string>} The first word of each is the button's name. */
const TITLES = {
  undo: "Undo",
  redo: "Redo",
  clear: "Clear all points",
  reset: "Reset to the original data",
  pin: "Pin this boundary, to compare",
  unpin: "Unpin the boundary",
};

export class Toolbar {
  /** @type {string | undefined} It stands in for any hint. */
  note;
  drawn = "";  // all that the buttons were made from

  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {HTMLElement} parent
   */
  constructor(canvas, parent) {
    this.canvas = canvas;
    this.row = element("div", parent, {class: "svm-row"});
    this.bar = element("div", this.row, {class: "svm-toolbar"});
    this.line = element("div", parent, {class: "svm-line"});
    this.hint = element("div", this.line, {class: "svm-hint"});
    this.quiet = element("div", this.line, {class: "svm-quiet"});  // for the buttons that discard work
  }

  update() {
    const {canvas, bar, quiet} = this, {tools, buttons, palette: {kinds}, hint} = canvas.message, tool = canvas.toolInUse;
    const wanted = JSON.stringify([tools, buttons, kinds, canvas.tool, canvas.label]);
    this.hint.textContent = canvas.cursor.isOn ? tool?.keysHint ?? KEYS_HINT : this.note ?? hint ?? tool?.hint ?? "";
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    const name = (/** @type {HTMLElement} */ node) => node.title || node.textContent;
    const all = () => [bar, quiet].flatMap(part => [...part.querySelectorAll("button")]), focused = all().find(node => node === document.activeElement);
    bar.replaceChildren();
    quiet.replaceChildren();
    if (tools.length > 1) this.addTools(element("div", bar, {class: "svm-group", role: "group", "aria-label": "Tool"}));
    if (tool?.needsClass && kinds.length > 1) this.addPointKinds(element("div", bar, {class: "svm-group"}));
    const others = element("div", bar, {class: "svm-actions"});
    for (const op of /** @type {ToolbarButton[]} */ (Object.keys(buttons))) {
      const look = {text: TITLES[op].split(" ")[0], title: TITLES[op], onClick: () => canvas.act({op})};
      if (op !== "clear" && op !== "reset") button(others, {...look, icon: op, disabled: !buttons[op]});
      else if (buttons[op]) button(quiet, look);
    }
    if (focused) all().find(node => name(node) === name(focused))?.focus();
  }

  /** @param {HTMLElement} group */
  addTools(group) {
    for (const tool of this.canvas.message.tools) {
      button(group, {text: TOOLS[tool].title, pressed: tool === this.canvas.tool, onClick: () => this.choose({tool})});
    }
  }

  /** @param {HTMLElement} group */
  addPointKinds(group) {
    this.canvas.message.palette.kinds.forEach(({name, colour, glyph, caption}, label) => {
      const mark = glyph ?? GLYPHS[label % GLYPHS.length], pressed = label === this.canvas.label;
      const text = pressed && caption ? `${mark} ${caption}` : mark;
      button(group, {text, title: name, pressed, onClick: () => this.choose({label})}).style.color = colour;
    });
  }

  /** @param {{tool: Tool} | {label: number}} choice */
  choose(choice) {
    Object.assign(this.canvas, choice);
    this.update();
  }
}
