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
 * @param {Element} slot
 * @param {string} text
 */
function fill(slot, text) {
  if (slot instanceof HTMLProgressElement) return slot.setAttribute("value", text);
  if (slot.matches(FORMULA_SLOT)) {
    const leaves = [slot, ...slot.querySelectorAll("*")].filter(node => !node.children.length);
    return leaves.forEach((leaf, k) => leaf.textContent = k ? "" : text);
  }
  const parts = plainAndBold(text).map((part, k) => {
    return k % 2 ? Object.assign(document.createElement("strong"), {textContent: part}) : part;
  });
  const help = slot.querySelectorAll(':scope > :has([data-testid="stTooltipIcon"])');
  (slot.querySelector("p") ?? slot).replaceChildren(...parts, ...help);
}

export class Cover {
  /** @type {Map<string, {original: Element, copy: Element, slots: Element[], texts: string[]} | null>} */
  boxes = new Map();

  /** @param {Frame["texts"]} textsByKey */
  show(textsByKey) {
    for (const [key, texts] of Object.entries(textsByKey)) {
      if (!this.boxes.has(key)) this.boxes.set(key, this.boxFor(key));
      const box = this.boxes.get(key);
      if (!box) continue;
      const fits = texts.length === box.slots.length;
      box.copy.classList.toggle("svm-outdated", !fits);
      if (!fits) continue;
      texts.forEach((text, k) => text === box.texts[k] || fill(box.slots[k], text));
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
    return {original, copy, slots: slotsOf(copy), texts: []};
  }

  remove() {
    for (const box of this.boxes.values()) {
      box?.copy.remove();
      box?.original.removeAttribute("data-svm-covered");
    }
  }
}
