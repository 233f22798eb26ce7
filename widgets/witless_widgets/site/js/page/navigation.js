// The menu on a narrow screen, the outline, the theme switch, and the small mends that Sphinx's markup needs.

import { narrowRulings } from "./rulings.js";

// A section is the one being read once its heading is this near the top of the window.
const READING_LINE = 130;

function wireMenu() {
  const [menu, contents] = ["menu-button", "book-contents"].map((id) => document.getElementById(id));
  const setMenu = (open) => (menu.ariaExpanded = String(document.documentElement.toggleAttribute("data-menu", open)));
  menu.onclick = () => setMenu();
  document.querySelector("main").addEventListener("click", () => setMenu(false));
  contents.addEventListener("click", ({ target }) => target.closest('a[href^="#"]') && setMenu(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && setMenu(false));

  const list = contents.querySelector(".chapters");
  const current = list.querySelector("a.current")?.parentElement;
  const below = current ? current.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom : 0;
  if (below > 0) list.scrollTop = below + 48;
  list.addEventListener("click", ({ target }) => {
    const part = target.closest("summary")?.parentElement;
    if (part && !part.open) requestAnimationFrame(() => part.scrollIntoView({ block: "nearest" }));
  });
}

function followReading() {
  const links = [...document.querySelectorAll(".outline a")];
  const sectionOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));
  const mark = () => {
    // The last sections of a page may be too short ever to reach the top.
    const atEnd = scrollY > 0 && scrollY + innerHeight > document.documentElement.scrollHeight - 2;
    const top = (link) => sectionOf(link)?.getBoundingClientRect().top;
    const reached = links.filter((link) => !sectionOf(link)?.closest("[hidden]") && top(link) < (atEnd ? innerHeight : READING_LINE));
    const reading = reached.find((link) => link.hash === location.hash && top(link) > 0) ?? reached.at(-1);
    for (const link of links) link.ariaCurrent = link.hash === reading?.hash ? "location" : null;
  };
  if (links.length) for (const type of ["scroll", "hashchange"]) addEventListener(type, mark, { passive: true });
}

export function wireNavigation() {
  wireMenu();
  narrowRulings();
  followReading();

  const root = document.documentElement;
  document.getElementById("theme-button").onclick = () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("witless:theme", root.dataset.theme);
    } catch {
      // The choice then lasts for this page only.
    }
  };

  // What scrolls sideways must be within the keyboard's reach.
  for (const wide of document.querySelectorAll(".highlight pre, table.docutils")) wide.tabIndex = 0;
}
