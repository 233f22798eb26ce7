// Added to each page by `witless read --watch`: reloads after a good build, and shows a failed one's error.
function watch(address, build_id) {
  const box = Object.assign(document.createElement("pre"), { id: "build-error", role: "alert", hidden: true });
  box.style.cssText = `position: fixed; inset: auto 12px 12px; z-index: 50; max-height: 40vh; margin: 0; padding: 14px;
    overflow: auto; border-radius: 8px; background: #7a1712; color: #fff; font-size: 14px; white-space: pre-wrap`;
  document.body.append(box);

  async function look() {
    const status = await fetch(address).then((response) => response.json()).catch(() => ({ build_id, error: "" }));
    if (status.build_id !== build_id) return location.reload();
    const text = status.error && `${status.error}\n\nThis page is from the last good build.`;
    if (box.textContent !== text) box.textContent = text;
    box.hidden = !text;
    setTimeout(look, 400);
  }
  look();
}
