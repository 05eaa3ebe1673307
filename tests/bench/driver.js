// Drives a page from inside. Playwright's own lookups would show up as long tasks.

window.find = (selector) => document.querySelector(selector);

/** Resolves once `test` holds and the next frame has been drawn. */
window.until = (test) =>
  new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      if (!test()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(resolve));
    }
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
  });

window.click = async (selector) => {
  await window.until(() => window.find(selector));
  window.find(selector).click();
};

window.press = async (label) => {
  const named = () =>
    [...document.querySelectorAll("button:enabled")].findLast((button) =>
      (button.ariaLabel ?? button.textContent).trim().startsWith(label),
    );
  await window.until(named);
  named().click();
};

/** Milliseconds from a click on the button until a new element that matches `card` is drawn. */
window.clickToCard = async (button, card) => {
  await window.until(() => window.find(button));
  const old = new Set(document.querySelectorAll(card));
  const started = performance.now();
  window.find(button).click();
  await window.until(() => [...document.querySelectorAll(card)].some((each) => !old.has(each)));
  return performance.now() - started;
};
