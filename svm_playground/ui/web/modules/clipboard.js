// On plain http under a host name, a browser has no `navigator.clipboard` for the copy buttons.

/** @param {string} text */
async function writeText(text) {
  const holder = document.body.appendChild(document.createElement("span"));
  holder.style.cssText = "position: fixed; opacity: 0; white-space: pre; user-select: text";
  holder.textContent = text;
  getSelection()?.selectAllChildren(holder);
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (!isCopied) throw new Error("The browser refused to copy.");
}

export function provideClipboard() {
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", {value: {writeText}});
}
