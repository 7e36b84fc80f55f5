// Asks for the access that pictures need. A board's frame cannot: Firefox gives it no `permissions` API.
const outcome = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));

document.querySelector("button")?.addEventListener("click", async () => {
  const isAllowed = await chrome.permissions.request({ origins: ["<all_urls>"] });
  outcome.textContent = isAllowed
    ? "Allowed. Go back to your page, and choose “Try again”."
    : "Nothing was allowed.";
});
