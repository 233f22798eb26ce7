// The menu on a narrow screen, the theme switch, and the small mends that Sphinx's markup needs.

export function wireNavigation() {
  const root = document.documentElement;
  const menu = document.getElementById("menu-button");
  const setMenu = (open) => (menu.ariaExpanded = String(root.toggleAttribute("data-menu", open)));
  menu.onclick = () => setMenu();
  document.querySelector("main").addEventListener("click", () => setMenu(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && setMenu(false));

  document.getElementById("theme-button").onclick = () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("witless:theme", root.dataset.theme);
    } catch {
      // The choice then lasts for this page only.
    }
  };

  const contents = document.getElementById("book-contents");
  const current = contents.querySelector("a.current");
  current?.setAttribute("aria-current", "page");
  if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 2;

  // What scrolls sideways must be within the keyboard's reach.
  for (const wide of document.querySelectorAll(".highlight pre, table.docutils")) wide.tabIndex = 0;
}
