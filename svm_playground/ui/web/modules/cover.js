// Shows a frame's words and numbers. ui/live_text.py says how they are named.
// The page belongs to Streamlit, so we hide a container and write into a copy of it.

const FORMULA_SLOT = '.katex-html [style*="color: inherit"]';
const SLOTS = `[data-testid="stMetricValue"], td, data, progress, p:not(label p, :has(.katex)), ${FORMULA_SLOT}`;

/**
 * Markdown that has only **bold** and escaped characters, as plain and bold parts in turn.
 * @param {string} markdown
 */
export function plainAndBold(markdown) {
  const parts = [""];
  for (const [token] of markdown.matchAll(/\\[!-/:-@[-`{-~]|\*\*|[^]/g)) {
    if (token === "**") parts.push("");
    else parts[parts.length - 1] += token.at(-1);
  }
  return parts;
}

/** @param {Element} container */
function slotsOf(container) {
  return [...container.querySelectorAll(SLOTS)].filter(slot => !slot.parentElement?.closest(SLOTS));
}

/**
 * A new node would make the browser work out the style of much of the page again.
 * @param {Node} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.firstChild instanceof Text) node.firstChild.data = text;
  else node.textContent = text;
}

/**
 * Make a slot ready, and return a function that fills it.
 * @param {Element} slot
 * @returns {(text: string) => void}
 */
function fillerOf(slot) {
  if (slot instanceof HTMLProgressElement) return text => slot.setAttribute("value", text);
  if (slot.matches(FORMULA_SLOT)) {
    const leaves = [slot, ...slot.querySelectorAll("*")].filter(node => !node.children.length);
    return text => leaves.forEach((leaf, k) => write(leaf, k === leaves.length - 1 ? text : ""));
  }
  const line = slot.querySelector("p") ?? slot, help = line.querySelector(':scope > :has([data-testid="stTooltipIcon"])');
  /** @type {Element[]} */
  let nodes = [];
  return text => {
    const parts = plainAndBold(text);
    if (parts.length !== nodes.length) {
      nodes = parts.map((_, k) => document.createElement(k % 2 ? "strong" : "span"));
      line.replaceChildren(...nodes, ...help ? ["\u00a0", help] : []);
    }
    parts.forEach((part, k) => write(nodes[k], part));
  };
}

/** @param {boolean} isOn */
function greyOutReadouts(isOn) {
  document.querySelector(".st-key-readouts")?.toggleAttribute("data-svm-outdated", isOn);
}

export class Cover {
  /** @type {Map<string, {original: Element, copy: Element, fillers: ((text: string) => void)[], texts: string[]} | null>} */
  boxes = new Map();

  /**
   * @param {Frame["texts"]} textsByKey
   * @param {boolean} isOutdated whether frames are too slow, so that the readouts are an earlier model's
   */
  show(textsByKey, isOutdated) {
    greyOutReadouts(isOutdated);
    for (const [key, texts] of Object.entries(textsByKey)) {
      if (!this.boxes.has(key)) this.boxes.set(key, this.boxFor(key));
      const box = this.boxes.get(key);
      if (!box) continue;
      const fits = texts.length === box.fillers.length;
      box.copy.classList.toggle("svm-outdated", !fits);
      if (!fits) continue;
      texts.forEach((text, k) => text === box.texts[k] || box.fillers[k](text));
      box.texts = texts;
    }
  }

  /** @param {string} key */
  boxFor(key) {
    const original = document.querySelector(`.st-key-${key}`);
    if (!original) return null;
    const copy = /** @type {Element} */ (original.cloneNode(true));
    original.toggleAttribute("data-svm-covered", true);
    original.after(copy);
    return {original, copy, fillers: slotsOf(copy).map(fillerOf), texts: []};
  }

  remove() {
    greyOutReadouts(false);
    for (const box of this.boxes.values()) {
      box?.copy.remove();
      box?.original.removeAttribute("data-svm-covered");
    }
  }
}
