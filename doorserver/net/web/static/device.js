// The settings that a browser keeps for itself. Each is a switch that names it in `data-device`.

import { Kept } from "./kept.js";
import { toast } from "./toast.js";

const kept = {
  sound: new Kept("localStorage", "sound"),
  notify: new Kept("localStorage", "notify"),
};
const BLOCKED = "This browser blocks the game's notifications. Allow them in its site settings.";

// They need https, and on an iPhone that the game is on the home screen.
const canNotify = isSecureContext && "Notification" in window && "serviceWorker" in navigator;
document.body.classList.toggle("cannot-notify", !canNotify);

export const hasSounds = () => Boolean(kept.sound.value);
export const notifies = () =>
  canNotify && kept.notify.value && Notification.permission === "granted";

export function showSwitches() {
  for (const it of document.querySelectorAll("[data-device]")) {
    it.checked = it.dataset.device === "sound" ? hasSounds() : Boolean(notifies());
  }
}

addEventListener("change", async ({ target }) => {
  const name = target.dataset.device;
  if (!name) return;
  kept[name].value = target.checked ? "on" : "";
  if (name === "notify" && target.checked) {
    if ((await Notification.requestPermission()) !== "granted") toast(BLOCKED);
  }
  showSwitches();
});
showSwitches();
