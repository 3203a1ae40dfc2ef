// Buttons that copy the element named by their `data-copy`.

import { byId } from "./dom.js";

export function enableCopying(button) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const source = byId(button.dataset.copy);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // Browsers offer the clipboard API only on HTTPS and localhost.
      getSelection().selectAllChildren(source);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
}
