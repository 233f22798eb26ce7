// The browser's Back cache shows a page exactly as it was left, to whoever holds the screen by then. So an
// element with `data-private` is removed as the page is left. The attribute holds the call that tells Python.

export function removePrivatePartsOnLeaving(host, emit, signal) {
  function leave() {
    const part = host.querySelector("[data-private]");
    if (!part) return;
    part.remove();
    for (const announcement of host.querySelectorAll(":scope > .w-hidden")) announcement.replaceChildren();
    // The reply to an earlier request may still draw it again.
    host.style.visibility = "hidden";
    const answered = () => host.style.removeProperty("visibility");
    emit({ event: { type: "do", call: JSON.parse(part.dataset.private) }, answered });
  }
  addEventListener("pagehide", leave, { signal });
}
