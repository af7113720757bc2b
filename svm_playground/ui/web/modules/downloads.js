// A figure's one quiet button, which opens the menu of its downloads.

import {button, element} from "./elements.js";

const FORMATS = {png: "PNG, for slides", svg: "SVG, for print"};

/**
 * @param {HTMLElement} parent
 * @param {(format: string) => void} download
 */
export function addDownloads(parent, download) {
  const root = element("div", parent, {class: "svm-downloads"});
  const opener = button(root, {icon: "download", title: "Download this picture"});
  const menu = opener.popoverTargetElement = element("div", root, {popover: "auto"});
  menu.addEventListener("beforetoggle", () => {
    const {right, bottom} = opener.getBoundingClientRect();
    Object.assign(menu.style, {top: `${bottom}px`, right: `${document.documentElement.clientWidth - right}px`});
  });
  for (const [format, text] of Object.entries(FORMATS)) {
    button(menu, {text, onClick() {
      menu.hidePopover();
      download(format);
    }});
  }
}
