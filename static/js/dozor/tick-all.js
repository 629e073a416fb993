import { all, maybeById } from "../dom.js";

const tickAll = maybeById("tick-all", HTMLInputElement);
tickAll?.addEventListener("change", () => {
  for (const box of all(document, "[name=replace]", HTMLInputElement)) box.checked = tickAll.checked;
});
