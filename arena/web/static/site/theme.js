// The switch between light and dark. It runs before the page is drawn, so nothing flashes.
{
  const root = document.documentElement;
  const KEY = "arena-theme";
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null; // The browser forbids storage, so the choice lasts for this page only.
    }
  };

  const chosen = withStorage((storage) => storage.getItem(KEY));
  if (chosen) root.dataset.theme = chosen;

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".theme-switch")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem(KEY, root.dataset.theme));
  });
}
