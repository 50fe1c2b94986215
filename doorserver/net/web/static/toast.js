// A few words from the page itself, which go by themselves.

const SHOWN_MS = 4000;
const box = document.getElementById("toast");
let timer;

export function toast(words) {
  box.textContent = words;
  box.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (box.hidden = true), SHOWN_MS);
}
