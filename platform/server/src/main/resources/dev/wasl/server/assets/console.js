// Conveniences only: every page works without them.
document.addEventListener("keydown", (event) => {
  const search = document.getElementById("search");
  // By position too, since that key types a letter on an Arabic layout.
  const slash = event.key === "/" || event.code === "Slash";
  if (search && slash && !event.ctrlKey && !event.metaKey && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.select();
  }
});
document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
if (document.querySelector("[data-reload]")) {
  setTimeout(() => location.reload(), 2000);
}
// A server that refuses a file half way may close the connection before the browser shows why.
document.querySelector("[data-max-bytes]")?.addEventListener("change", ({ target }) => {
  target.setCustomValidity(target.files[0]?.size > Number(target.dataset.maxBytes) ? target.dataset.tooLarge : "");
  target.reportValidity();
});

// A simulated account needs no keys. Without scripts, the server says what is missing.
const credentials = document.querySelector(".credentials");
if (credentials) {
  const require = () => credentials.querySelectorAll("[data-required]").forEach((box) => {
    box.required = !box.form.elements.simulate?.checked;
  });
  credentials.closest("form").addEventListener("change", require);
  require();
}
// After Back, a browser may show a form as it was before the refund that it sent.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
