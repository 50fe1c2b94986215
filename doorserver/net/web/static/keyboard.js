// A real keyboard, heard key by key, and the clipboard.

const NAMES = {
  Enter: "enter", Backspace: "backspace", Delete: "backspace", Tab: "tab", Escape: "escape",
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  Home: "home", End: "end", PageUp: "pgup", PageDown: "pgdn", F1: "f1",
};
const WITH_CONTROL = { l: "redraw", u: "erase" };
const LONGEST = 300; // characters, so that a message is never too long

export const named = (name) => ({ key: `<${name}>` });
export const cut = (text) => [...text].slice(0, LONGEST).join("");

/** `leftAlone(event)` says whether a key or a paste is the browser's to deal with. */
export function hearKeys(send, leftAlone) {
  document.addEventListener("keydown", (event) => {
    const message = meaning(event);
    if (!message || document.body.classList.contains("off") || leftAlone(event)) return;
    event.preventDefault();
    send(message);
  });
  document.addEventListener("paste", (event) => {
    if (leftAlone(event)) return;
    event.preventDefault();
    send({ paste: cut(event.clipboardData.getData("text").replace(/\r\n?/g, "\n")) });
  });
}

function meaning(event) {
  const altGr = event.getModifierState?.("AltGraph");
  const control = event.ctrlKey && !altGr;
  const name = control ? WITH_CONTROL[event.key] : NAMES[event.key];
  if (event.key === "Backspace" && (control || event.altKey)) return named("erase word");
  if (event.isComposing || event.keyCode === 229 || event.metaKey) return null;
  if (event.altKey && !altGr && (name || /^[a-z0-9]$/i.test(event.key))) return null;
  if (name) return named(name);
  return !control && [...(event.key ?? "")].length === 1 ? { text: event.key } : null;
}
