// The page: it shows what the server sends, in one of two layouts, and knows no rules.

import { ring } from "./bell.js";
import { Kept } from "./kept.js";
import { hearKeys } from "./keyboard.js";
import { Line } from "./line.js";
import { Screen } from "./screen.js";
import { View } from "./view.js";

const PHONE = "(pointer: coarse), (max-width: 600px)";
const SWITCH = {
  screen: "Switch to the screen reader and touch layout",
  view: "Switch to the terminal screen",
};

const notice = document.getElementById("notice");
const switcher = document.getElementById("switch");
const send = (message) => line.send(message);
const layouts = { screen: new Screen(send), view: new View(send) };
const chosen = new Kept("localStorage", "layout");
const usual = matchMedia(PHONE).matches ? "view" : "screen";
let name = chosen.value in layouts ? chosen.value : usual;
let token = "";

const layout = () => ({ document: name === "view" });
const stalled = (yes) => (document.getElementById("stalled").hidden = !yes);
const line = new Line({ layout, message, stalled, down });

function showLayout() {
  document.body.dataset.layout = name;
  switcher.textContent = SWITCH[name];
}

function message(changes) {
  if ("token" in changes) {
    document.title = changes.board;
    setDown(false);
    layouts[name].reconnected(changes.token === token);
    token = changes.token;
  }
  if (changes.bell) ring();
  layouts[name].show(changes);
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
  if (over) again.focus();
}

switcher.addEventListener("click", ({ detail: byPointer }) => {
  name = chosen.value = name === "view" ? "screen" : "view";
  showLayout();
  layouts[name].reconnected(false);
  send(layout());
  if (byPointer) switcher.blur(); // or it would take the next Space or Enter for itself
});
hearKeys(send, (event) => layouts[name].leavesAlone(event));
showLayout();
