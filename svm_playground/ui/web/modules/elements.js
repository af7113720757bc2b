// Makes the elements of a page.

import {ICONS} from "./icons.js";

/** @typedef {keyof typeof ICONS} Icon */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Node} parent
 * @param {Record<string, string | number | boolean>} attributes
 */
export function element(tag, parent, attributes = {}) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return parent.appendChild(node);
}

/**
 * Give a button its icon, or another one.
 * @param {HTMLElement} parent
 * @param {Icon} icon
 */
export function showIcon(parent, icon) {
  const box = parent.querySelector(".svm-icon") ?? element("span", parent, {class: "svm-icon", "aria-hidden": true});
  box.innerHTML = `<svg viewBox="0 0 24 24"><path d="${ICONS[icon]}"/></svg>`;
}

/**
 * @param {Node} parent
 * @param {{text?: string, icon?: Icon, title?: string, pressed?: boolean, disabled?: boolean, onClick?: () => void}} options
 */
export function button(parent, {text = "", icon, title, pressed, disabled = false, onClick}) {
  const node = element("button", parent, {type: "button"});
  if (title) node.title = node.ariaLabel = title;
  if (pressed !== undefined) node.ariaPressed = String(pressed);
  if (icon) showIcon(node, icon);
  node.append(text);
  node.disabled = disabled;
  node.onclick = onClick ?? null;
  return node;
}
