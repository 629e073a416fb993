document.getElementById("tick-all")?.addEventListener("change", ({ target }) => {
  for (const box of document.getElementsByName("replace")) box.checked = target.checked;
});
