// What is too wide for its box. A formula shrinks to fit, and the rest can be scrolled by keyboard.
// style.css gives each such element an animation, whose start tells us of a new one.

const SMALLEST = 0.6;  // of a formula's usual size

/** @param {HTMLElement} box */
function fit(box) {
  box.style.removeProperty("--svm-fit");
  const share = box.clientWidth / box.scrollWidth;
  if (share < 1) box.style.setProperty("--svm-fit", `${Math.max(share - 0.02, SMALLEST)}`);
  const isScrolled = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 4;
  if (isScrolled && getComputedStyle(box).overflowX === "auto") box.tabIndex = 0;
}

const sizes = new ResizeObserver(entries => {
  for (const {target} of entries) {
    if (target.isConnected) requestAnimationFrame(() => fit(/** @type {HTMLElement} */ (target)));
    else sizes.unobserve(target);
  }
});

/** @param {Element} node */
function watch(node) {
  const box = node.matches(".katex") ? node.closest(".katex-display, p") : node;
  if (!box) return;
  sizes.unobserve(box);  // To observe it anew gives a first report.
  sizes.observe(box);
}

document.addEventListener("animationstart", ({animationName, target}) => {
  if (animationName === "svm-appears" && target instanceof Element) watch(target);
});
for (const node of document.querySelectorAll("*")) {
  if (getComputedStyle(node).animationName === "svm-appears") watch(node);
}
