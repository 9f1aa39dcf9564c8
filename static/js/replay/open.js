// The server refuses a large file too, but only after a slow line has carried it.
/** @type {HTMLInputElement} */
const field = document.querySelector("[data-most-bytes]");

field.addEventListener("change", () => {
  const tooLarge = field.files[0]?.size > Number(field.dataset.mostBytes);
  field.setCustomValidity(tooLarge ? field.dataset.tooLarge : "");
  if (tooLarge) field.reportValidity();
});
