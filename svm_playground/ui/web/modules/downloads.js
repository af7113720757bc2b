// A figure's one quiet button, which opens the menu of its downloads.

import {button, element} from "./elements.js";
import {hasLift, Recorder} from "./recorder.js";

const FORMATS = {png: "PNG, for slides", svg: "SVG, for print"};
const KEPT_MS = 60_000;  // The browser needs a blob until it has written the file.

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export class Downloads {
  /**
   * @param {import("./canvas.js").Canvas} canvas
   * @param {HTMLElement} parent
   */
  constructor(canvas, parent) {
    this.canvas = canvas;
    const root = element("div", parent, {class: "svm-downloads"});
    this.status = element("span", root, {role: "status"});
    const opener = button(root, {icon: "download", text: "Download", title: "Download this picture"});
    const menu = opener.popoverTargetElement = element("div", root, {popover: "auto"});
    /** @type {(text: string, act: () => void) => HTMLButtonElement} */
    const entry = (text, act) => button(menu, {text, onClick() {
      menu.hidePopover();
      act();
    }});
    for (const [format, text] of Object.entries(FORMATS)) entry(text, () => canvas.download(format));
    this.gif = entry("", () => void this.saveGif());
    menu.addEventListener("beforetoggle", () => {
      const {right, bottom} = opener.getBoundingClientRect(), {is_unfolded: isUnfolded, has_model: hasModel} = canvas.message;
      Object.assign(menu.style, {top: `${bottom}px`, right: `${document.documentElement.clientWidth - right}px`});
      this.gif.textContent = hasLift(canvas) ? "GIF of the lift, for slides" : "GIF of Unfold, for slides";
      this.gif.hidden = !canvas.host.animate || !(hasLift(canvas) || (isUnfolded !== null && hasModel));
    });
  }

  /** @param {string} words */
  say(words) {
    this.status.textContent = words;
    this.status.parentElement?.classList.toggle("svm-speaks", Boolean(words));
  }

  async saveGif() {
    const {canvas, gif} = this, isLift = hasLift(canvas);
    gif.disabled = true;
    this.say("Making the GIF");
    try {
      if (!isLift) await canvas.unfolder.fetchFilm();
      const {pictures, times} = await new Recorder(canvas).record(share => this.say(`Making the GIF: ${Math.round(80 * share)}%`));
      this.say("Making the GIF: nearly done");
      const file = await canvas.host.animate?.(pictures, times);
      if (file) save(file, isLift ? "lift.gif" : "unfold.gif");
      this.say("");
    } catch {
      this.say("The GIF did not arrive. Try again.");
    } finally {
      gif.disabled = false;
    }
  }
}
