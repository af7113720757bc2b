// Runs on every page, before the first figure is known.

import "./overflow.js";
import {provideClipboard} from "./clipboard.js";
import {live} from "./streamlit_frames.js";
import {unpack} from "./unpack.js";

provideClipboard();
// On a phone the pages are listed in the sidebar, which would cover the one that is chosen.
addEventListener("click", ({target}) => {
  if (!(target instanceof Element && target.closest('[data-testid="stSidebarNavLink"]'))) return;
  /** @type {HTMLElement | null} */ (document.querySelector('[data-testid="stSidebarCollapseButton"] button'))?.click();
});
void import("./streamlit_canvas.js");  // It brings plotly.js, while the server works on the page.

/** @param {Component<Uint8Array>} component */
export default function update(component) {
  live.useTicket(unpack(component.data).ticket ?? "");
}
