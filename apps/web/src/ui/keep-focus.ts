/**
 * When the focused element leaves the page, as a button does with its row, a browser starts again from the top. This
 * gives the focus to the nearest part of the page that is still there. It is never given to another control, which a
 * second press of Enter would set off. Returns the way to stop.
 */
export function keepFocus(): () => void {
  /** The focused element, and then its ancestors. */
  let path: HTMLElement[] = [];

  function remember(event: FocusEvent): void {
    path = event.composedPath().filter((one) => one instanceof HTMLElement);
  }
  function forgetIfLeft(): void {
    // A removal is announced before it happens, so only afterwards can it be told from a click on the background.
    queueMicrotask(() => {
      if (path[0]?.isConnected && path[0] !== document.activeElement) path = [];
    });
  }
  const removals = new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const around = path.filter((one) => one.isConnected && one.closest("main") && one.tabIndex < 0);
    path = [];
    around.some(takesFocus);
  });

  document.addEventListener("focusin", remember);
  document.addEventListener("focusout", forgetIfLeft);
  removals.observe(document.body, { childList: true, subtree: true });
  return () => {
    document.removeEventListener("focusin", remember);
    document.removeEventListener("focusout", forgetIfLeft);
    removals.disconnect();
  };
}

function takesFocus(part: HTMLElement): boolean {
  if (part.offsetHeight === 0) return false;
  if (!part.hasAttribute("tabindex")) {
    part.tabIndex = -1;
    part.addEventListener("blur", () => part.removeAttribute("tabindex"), { once: true });
  }
  part.focus({ preventScroll: true });
  return document.activeElement === part;
}
