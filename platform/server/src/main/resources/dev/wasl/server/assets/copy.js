const copy = document.getElementById("copy");
copy.hidden = !navigator.clipboard;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(document.getElementById(copy.dataset.source ?? "number").textContent);
  copy.textContent = copy.dataset.done;
});
