// A hidden tab's title and icon say when its player is wanted, and a notification may too.

import { notifies } from "./device.js";

const icon = document.querySelector("link[rel=icon]");
let board = document.title;
let tab = {}; // as the server last described it
let called = false; // somebody has asked for the player since the tab was hidden
let said = ""; // why they are wanted
let worker; // a promise of its registration
let notified = Promise.resolve(); // when the last notification has been shown or taken down

export function attend(changes) {
  board = changes.board ?? board;
  tab = changes.tab ?? tab;
  called ||= Boolean(changes.wanted);
  const before = said;
  show();
  if (said !== before && document.hidden && notifies()) notify(said);
}

function show() {
  called &&= document.hidden;
  if (tab.your_turn) said = "Your turn";
  else said = called || tab.invited ? tab.banner || "Somebody wants you" : "";
  const words = document.hidden && said;
  const [title, picture] = words ? [`${words} - ${board}`, "icon-wanted"] : [board, "icon"];
  if (document.title !== title) document.title = title;
  if (!icon.href.endsWith(`/${picture}.svg`)) icon.href = `static/${picture}.svg`;
}

/** Each waits for the one before, as a browser may show two quick ones in either order. */
function notify(words) {
  const replace = () => replaceNotification(words);
  notified = notified.then(replace, replace);
}

/** No words take the last notification down. */
async function replaceNotification(words) {
  const registration = await (worker ??= activeWorker());
  if (!words) return (await registration.getNotifications()).forEach((it) => it.close());
  const data = location.origin + location.pathname;
  const options = { body: board, icon: "static/icon-192.png", tag: "wanted", data };
  await registration.showNotification(words, options);
}

async function activeWorker() {
  const registration = await navigator.serviceWorker.register("static/worker.js");
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active) await new Promise((resolve) => (starting.onstatechange = resolve));
  return registration;
}

document.addEventListener("visibilitychange", () => {
  show();
  if (worker && !document.hidden) notify("");
});
