// A formula that is too wide for the screen scrolls, and then the keyboard has to be able to reach it.

/** @param {HTMLElement} root */
export function reachWideMaths(root) {
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  for (const formula of root.querySelectorAll("math[display=block]")) watcher.observe(formula);
}
