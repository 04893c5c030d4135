// Fills in the site's address, which only the browser knows, refuses a large file at once, and
// sends a form once however often it is clicked.
for (const place of document.querySelectorAll("[data-site-address]")) {
  place.textContent = new URL(place.dataset.siteAddress, location).href.replace(/\/$/, "");
}

document.addEventListener("change", ({ target: input }) => {
  if (!input.dataset.mostBytes) return;
  const tooLarge = input.files[0]?.size > Number(input.dataset.mostBytes);
  input.setCustomValidity(tooLarge ? "This file is over the limit for an upload." : "");
  input.reportValidity();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.timeStamp - form.sentAt < 3000) event.preventDefault();
  else form.sentAt = event.timeStamp;
});
