// The buttons above the picture. Python says which tools and actions there are.

import {KEYS_HINT} from "./cursor.js";
import {element} from "./plot.js";
import {TOOLS} from "./tools.js";

const GLYPHS = "●▲■◆▼⬟★⧗";  // like the classes' symbols in theme.py
const ACTIONS = {
  undo: ["undo", "Undo"],
  redo: ["redo", "Redo"],
  clear: ["delete", "Clear all points"],
  reset: ["restart_alt", "Reset to the original data"],
  pin: ["keep", "Pin this boundary, to compare"],
  unpin: ["keep_off", "Remove the pinned boundary"],
};

export function button(parent, {text, icon, title, pressed, disabled, onClick}) {
  const node = element("button", parent, {type: "button"});
  if (title) node.title = node.ariaLabel = title;
  if (pressed !== undefined) node.ariaPressed = pressed;
  if (icon) element("span", node, {class: "svm-icon", "aria-hidden": true}).textContent = icon;
  node.append(text ?? "");
  node.disabled = disabled;
  node.onclick = onClick;
  return node;
}

export class Toolbar {
  constructor(canvas, parent) {
    this.canvas = canvas;
    this.row = element("div", parent, {class: "svm-row"});
    this.bar = element("div", this.row, {class: "svm-toolbar"});
    this.line = element("div", parent, {class: "svm-line"});
    this.hint = element("div", this.line, {class: "svm-hint"});
  }

  update() {
    const {canvas, bar} = this, {tools, actions, classes, hint} = canvas.data;
    const state = JSON.stringify([tools, actions, classes, canvas.tool, canvas.label]);
    this.hint.textContent = canvas.cursor.isOn ? TOOLS[canvas.tool]?.keysHint ?? KEYS_HINT : this.note ?? hint ?? TOOLS[canvas.tool]?.hint ?? "";
    if (state === this.state) return;
    this.state = state;
    const focused = bar.contains(document.activeElement) && document.activeElement;
    bar.replaceChildren();
    if (tools.length > 1) this.addTools(element("div", bar, {class: "svm-group", role: "group", "aria-label": "Tool"}));
    if (TOOLS[canvas.tool]?.needsClass && classes.length > 1) this.addClasses(element("div", bar, {class: "svm-group"}));
    const others = element("div", bar, {class: "svm-actions"});
    for (const [op, enabled] of Object.entries(actions)) {
      const [icon, title] = ACTIONS[op];
      button(others, {icon, title, disabled: !enabled, onClick: () => canvas.act({op})});
    }
    const name = node => node.title || node.textContent;
    if (focused) [...bar.querySelectorAll("button")].find(node => name(node) === name(focused))?.focus();
  }

  addTools(group) {
    for (const tool of this.canvas.data.tools) {
      button(group, {text: TOOLS[tool].title, pressed: tool === this.canvas.tool, onClick: () => this.choose({tool})});
    }
  }

  addClasses(group) {
    this.canvas.data.classes.forEach(({name, colour, glyph, caption}, label) => {
      const [mark, pressed] = [glyph ?? GLYPHS[label % GLYPHS.length], label === this.canvas.label];
      const text = pressed && caption ? `${mark} ${caption}` : mark;
      button(group, {text, title: name, pressed, onClick: () => this.choose({label})}).style.color = colour;
    });
  }

  choose(choice) {
    Object.assign(this.canvas, choice);
    this.update();
  }
}
