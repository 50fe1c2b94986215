// The page: it shows what the server sends, in one of two layouts, and knows no rules.

import { attend } from "./attention.js";
import { History } from "./history.js";
import { Kept } from "./kept.js";
import { hearKeys } from "./keyboard.js";
import { Line } from "./line.js";
import { Screen } from "./screen.js";
import { sound } from "./sounds.js";
import { View } from "./view.js";

const SWITCH = { screen: "Switch to the web layout", view: "Switch to the terminal screen" };

const notice = document.getElementById("notice");
const switcher = document.getElementById("switch");
const send = (message) => line.send(message);
const layouts = { screen: new Screen(send, () => send(layout())), view: new View(send, logIn) };
const steps = new History(send);
const chosen = new Kept("localStorage", "layout");
let name = chosen.value === "screen" ? "screen" : "view";
let token = "";

const layout = () => ({ document: name === "view", size: layouts.screen.size });
const stalled = (yes) => (document.getElementById("stalled").hidden = !yes);
const line = new Line({ layout, message, stalled, down });

function logIn(form, keep) {
  line.keepsLogin = keep;
  send({ form });
}

function showLayout() {
  document.body.dataset.layout = name;
  switcher.textContent = SWITCH[name];
  layouts.screen.fit();
}

function message(changes) {
  if ("token" in changes) {
    setDown(false);
    layouts[name].reconnected(changes.token === token);
    token = changes.token;
  }
  layouts[name].show(changes);
  if (changes.tab) steps.follow(changes.tab.depth);
  attend(changes);
  sound(changes);
}

function setDown(yes) {
  document.body.classList.toggle("off", yes);
  notice.hidden = !yes;
  for (const id of ["view", "terminal"]) document.getElementById(id).inert = yes;
}

function down(text, over) {
  setDown(true);
  notice.querySelector("p").textContent = text;
  const again = notice.querySelector("button");
  again.hidden = !over;
  again.onclick = () => line.call();
  if (!over) return;
  again.focus();
  steps.follow(0);
  attend({ tab: {} });
}

switcher.addEventListener("click", () => {
  name = chosen.value = name === "view" ? "screen" : "view";
  showLayout();
  layouts[name].reconnected(false);
  send(layout());
});
// What a pointer has pressed would take the next Space or Enter for itself.
document.getElementById("bar").addEventListener("click", ({ detail: byPointer }) => {
  if (byPointer) setTimeout(() => document.querySelector("#bar :focus")?.blur());
});
document.body.classList.toggle("invited", location.search.includes("join="));
hearKeys(send, (event) => layouts[name].leavesAlone(event));
showLayout();
