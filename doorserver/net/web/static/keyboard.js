// Keys and typed text. A real keyboard is heard key by key. A phone's edits a field of its own,
// as autocorrection and input methods need to, and the server is kept in step with that field.

const NAMES = {
  Enter: "enter", Backspace: "backspace", Delete: "backspace", Tab: "tab", Escape: "escape",
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right",
  Home: "home", End: "end", PageUp: "pgup", PageDown: "pgdn", F1: "f1",
};
const WITH_CONTROL = { l: "redraw", u: "erase" };
const PASTE = 300; // characters, so that a message is never too long

const form = document.getElementById("prompt");
const field = document.getElementById("field");
const onPhone = () => getComputedStyle(field).getPropertyValue("--touch") !== "";

export class Keyboard {
  #send;
  #typing = false;
  #sent = ""; // what the server has of the field; null if that is not known

  constructor(send) {
    this.#send = send;
    document.addEventListener("keydown", (event) => this.#pressed(event));
    document.addEventListener("paste", (event) => {
      if (this.#editing(event)) return;
      event.preventDefault();
      const text = event.clipboardData.getData("text").replace(/\r\n?/g, "\n");
      this.#send({ paste: [...text].slice(0, PASTE).join("") });
    });
    field.addEventListener("input", (event) => this.#changed(event.isComposing));
    field.addEventListener("compositionend", () => this.#changed(false));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#finish("enter");
    });
    document.getElementById("cancel").addEventListener("click", () => this.#finish("escape"));
  }

  /** Follow the screen, which has a cursor while it wants text. */
  prompt(typing, label, secret) {
    const began = typing && !this.#typing;
    this.#typing = typing;
    document.body.classList.toggle("typing", typing);
    form.querySelector("label").textContent = label;
    field.ariaLabel = label;
    const type = secret ? "password" : "text";
    if (field.type !== type) field.type = type;
    if (began) this.focus();
    if (!typing) {
      field.value = this.#sent = "";
      field.blur();
    }
  }

  /** An iPhone opens its keyboard only if this is called during a tap. */
  focus() {
    if (this.#typing) field.focus({ preventScroll: true });
  }

  /** What was half typed, perhaps a password, belongs to the call that it was typed in. */
  reconnected(sameCall) {
    if (!sameCall) field.value = "";
    this.#sent = null;
  }

  #editing(event) {
    return event.target === field && onPhone();
  }

  #pressed(event) {
    const altGr = event.getModifierState?.("AltGraph");
    const control = event.ctrlKey && !altGr;
    const name = control ? WITH_CONTROL[event.key] : NAMES[event.key];
    if (event.key === "Backspace" && (control || event.altKey) && !this.#editing(event)) {
      event.preventDefault();
      return this.#press("erase word");
    }
    if (event.isComposing || event.keyCode === 229 || event.metaKey) return;
    if (event.altKey && !altGr && (name || /^[a-z0-9]$/i.test(event.key))) return;
    if (document.body.classList.contains("off")) return;
    if (name === "tab" && (this.#typing || event.shiftKey)) return; // the way out of the page
    if (name === "enter" && event.target.matches?.("a, button")) return;
    if (this.#editing(event)) {
      if (name === "escape") this.#finish(name);
    } else if (name) {
      event.preventDefault();
      this.#press(name);
    } else if (!control && [...event.key].length === 1) {
      event.preventDefault();
      this.#type(event.key);
    }
  }

  #changed(composing) {
    if (onPhone()) {
      this.#catchUp();
    } else if (!composing) {
      this.#type(field.value);
      field.value = "";
    }
  }

  #catchUp() {
    if (this.#sent === null || !field.value.startsWith(this.#sent)) {
      this.#press("erase");
      this.#sent = "";
    }
    this.#type(field.value.slice(this.#sent.length));
    this.#sent = field.value;
  }

  #finish(key) {
    if (onPhone()) this.#catchUp();
    this.#press(key);
    field.value = this.#sent = "";
    this.focus();
  }

  #press(name) {
    this.#send({ key: `<${name}>` });
  }

  #type(text) {
    if (text) this.#send({ text: [...text].slice(0, PASTE).join("") });
  }
}
