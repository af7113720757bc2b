// Draws a figure from Python in the page's own colours, and keeps it fitted to its box.

const ARRAYS = {f8: Float64Array, f4: Float32Array, u1: Uint8Array};

function decodeArray({dtype, shape, bdata}) {
  const text = atob(bdata), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const values = new ARRAYS[dtype](bytes.buffer);
  if (shape.length === 1) return Array.from(values);
  const [rows, width] = shape;
  return Array.from({length: rows}, (_, i) => Array.from(values.subarray(i * width, (i + 1) * width)));
}

// A fresh copy with real arrays, and with the theme's colours in place of INK and PAPER.
function decode(value, palette, key = "") {
  if (typeof value === "string") return (key.endsWith("color") && palette[value]) || value;
  if (Array.isArray(value)) return value.map(item => decode(item, palette, key));
  if (value === null || typeof value !== "object") return value;
  if ("bdata" in value) return decodeArray(value);
  return Object.fromEntries(Object.entries(value).map(([k, item]) => [k, decode(item, palette, k)]));
}

function element(tag, className, parent, attributes = {}) {
  const node = document.createElement(tag);
  node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

class Plot {
  constructor(parent) {
    this.div = element("div", "svm-plot", parent);
    new ResizeObserver(() => this.fit()).observe(this.div);
  }

  get palette() {
    const style = getComputedStyle(this.div), read = name => style.getPropertyValue(name).trim();
    return {[INK]: read("--st-text-color"), [PAPER]: read("--st-background-color")};
  }

  async draw(figure) {
    this.figure = figure;
    if (!this.div.clientWidth) return;
    const {data, layout} = decode(figure, this.palette);
    layout.font.family = getComputedStyle(this.div).fontFamily;
    [layout.width, layout.height] = this.size = [this.div.clientWidth, this.div.clientHeight];
    await Plotly.react(this.div, data, layout, {displayModeBar: false, doubleClick: false, showTips: false});
  }

  fit() {
    if (this.figure && `${this.size}` !== `${[this.div.clientWidth, this.div.clientHeight]}`) this.draw(this.figure);
  }
}

function mount({parentElement, data}) {
  (parentElement.plot ??= new Plot(parentElement)).draw(data.figure);
}
