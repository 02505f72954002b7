// Share's buttons, and what an embedded part does once it may no longer be seen.

// These listen on the document, since an update replaces the buttons.
document.addEventListener("click", async ({ target }) => {
  if (target.matches(".share input")) target.select();
  const button = target.closest(".share [data-copy]");
  if (!button) return;
  const field = button.previousElementSibling.querySelector("input");
  if (!(await copy(field))) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.closest(".share").dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

// A page without HTTPS, as on a hall's network, has no `navigator.clipboard`.
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select();
    return document.execCommand("copy");
  }
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.status === 404) document.querySelector(".embed #live")?.replaceChildren();
});
