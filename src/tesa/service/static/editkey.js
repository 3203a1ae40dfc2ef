// Asking for the edit key.

import { canBeKey, editKey } from "./api.js";
import { byId } from "./dom.js";

function askForKey(isRefused) {
  const dialog = byId("edit-dialog");
  byId("edit-refused").hidden = !isRefused;
  byId("edit-key").value = dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const onclose = () => resolve(dialog.returnValue === "use" ? byId("edit-key").value.trim() : null);
    dialog.addEventListener("close", onclose, { once: true });
  });
}

/** The answer of `call`, or null where the user gives no key. */
export async function withEditKey(call) {
  for (let key = editKey.get() || (await askForKey(false)); key !== null; key = await askForKey(true)) {
    if (!canBeKey(key)) continue;
    try {
      editKey.set(key);
      return await call();
    } catch (error) {
      if (error.status !== 403) throw error;
      editKey.set("");
    }
  }
  return null;
}
