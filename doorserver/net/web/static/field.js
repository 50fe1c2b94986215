// A prompt's field. The browser edits it, as autocorrection and input methods need, and the
// server is kept in step with it.

import { cut, named } from "./keyboard.js";

const PRIMED_MS = 3000;
const primer = document.getElementById("primer");
const answer = () => document.getElementById("answer");

export class Field {
  #send;
  #shown = null; // the element, as last followed
  #edited = false; // until then it shows what the server has, such as keys that were typed ahead
  #sent = null; // what the server has of it; null if that is not known

  constructor(root, send) {
    this.#send = send;
    root.addEventListener("input", () => this.catchUp());
    root.addEventListener("submit", (event) => {
      if (!answer()) return;
      event.preventDefault();
      this.catchUp();
      send(named("enter"));
      this.#reset("");
    });
  }

  /** A phone's keyboard should not spring up at somebody who has only just arrived. */
  follow(mayFocus) {
    const field = answer();
    if (field && field !== this.#shown) {
      this.#edited = false;
      if (mayFocus) field.focus();
    }
    this.#shown = field;
    if (field && !this.#edited) {
      this.#sent = field.dataset.typed ?? null;
      field.value = this.#sent ?? "";
    }
  }

  /** What was half typed, perhaps a password, belongs to the call that it was typed in. */
  reconnected(sameCall) {
    this.#sent = null;
    if (!sameCall) this.#edited = false;
  }

  catchUp() {
    if (!answer()) return;
    const { value } = answer();
    if (this.#sent === null || !value.startsWith(this.#sent)) {
      this.#send(named("erase"));
      this.#sent = "";
    }
    if (value !== this.#sent) this.#send({ text: cut(value.slice(this.#sent.length)) });
    this.#sent = value;
    this.#edited = true;
  }

  /** An iPhone opens its keyboard only during a tap, and keeps it open from field to field. */
  tapped(button) {
    if (answer()) this.#reset(null);
    if (button.type === "button" && button.form) answer()?.focus();
    if (!("types" in button.dataset)) return;
    primer.focus({ preventScroll: true });
    setTimeout(() => primer.blur(), PRIMED_MS);
  }

  #reset(sent) {
    answer().value = "";
    this.#sent = sent;
  }
}
