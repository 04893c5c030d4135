// Fills in the site's address, which only the browser knows, and refuses a large file at once.
for (const place of document.querySelectorAll("[data-site-address]")) {
  place.textContent = new URL(place.dataset.siteAddress, location).href.replace(/\/$/, "");
}

for (const input of document.querySelectorAll("[data-most-bytes]")) {
  input.addEventListener("change", () => {
    const tooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
    input.setCustomValidity(tooLarge ? "This file is over the limit for an upload." : "");
    input.reportValidity();
  });
}
