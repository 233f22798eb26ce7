// A chart holds the colours that it was drawn in, so a dark page turns light while it is printed.

export function printInLight() {
  const { dataset } = document.documentElement;
  let theme;
  addEventListener("beforeprint", () => {
    theme ??= dataset.theme;
    dataset.theme = "light";
  });
  addEventListener("afterprint", () => {
    dataset.theme = theme ?? dataset.theme;
    theme = undefined;
  });
}
