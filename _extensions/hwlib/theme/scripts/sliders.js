// A slider jumps to wherever it is touched, even by a finger that only means to scroll the page.
// So its figure waits until the touch proves to be a tap or a slide; a scroll puts the thumb back.
(() => {
  const SLIDE = 6; // pixels sideways
  let touch = null;

  function settle({ isScroll }) {
    if (!touch) return;
    const { slider, value } = touch;
    touch = null;
    if (isScroll) slider.value = value;
    else slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  addEventListener("pointerdown", ({ target, pointerType, clientX, clientY }) => {
    if (pointerType === "mouse" || !target.matches(".slider input")) return;
    touch = { slider: target, value: target.value, x: clientX, y: clientY };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > SLIDE + Math.abs(clientY - touch.y)) {
      settle({ isScroll: false });
    }
  });
  addEventListener("pointerup", () => settle({ isScroll: false }));
  addEventListener("pointercancel", () => settle({ isScroll: true }));
  addEventListener("input", (event) => touch && event.stopPropagation(), { capture: true });
})();
