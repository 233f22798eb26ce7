// Runs before anything is drawn, and needs no other file: it sets the theme, and can report a failure.
(() => {
  const root = document.documentElement;
  let chosen;
  try {
    chosen = localStorage.getItem("witless:theme");
  } catch {
    // Storage is refused, so the system's theme decides.
  }
  root.dataset.theme = chosen ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

  // Says why the script at `url` did not load, which the browser does not tell.
  window.witlessCause = async (url) => {
    const response = await fetch(url).catch(() => null);
    const [name, type] = [url.split("/").pop(), response?.headers.get("Content-Type") ?? "no type"];
    if (!response?.ok || /(java|ecma)script/i.test(type)) return `${name} could not be fetched`;
    return `the host serves ${name} as ${type}, and browsers run a script only if it comes as text/javascript`;
  };

  // `state` is "live", or else "failed" or "crashed", with a sentence that says why.
  window.witlessState = (state, why) => {
    if (document.readyState === "loading") return addEventListener("DOMContentLoaded", () => witlessState(state, why));
    if (!root.dataset.witless) return;
    root.dataset.witless = state;
    document.querySelector(".starting").textContent = "";
    if (state === "live") return;
    const failure = document.getElementById("book-failure");
    const sequel = state === "crashed" ? "Reload the page to carry on." : "The text and each widget’s first example are still here, but the controls will not answer.";
    failure.textContent = `${why.replace(/\.$/, "")}. ${sequel}`;
    failure.hidden = false;
  };
})();
