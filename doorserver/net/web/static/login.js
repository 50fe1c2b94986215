// The login form. It is sent whole, and the server says which of its fields it still wants.

export class LoginForm {
  #root;
  #asked = ""; // the field that the server wants, and why
  #isEdited = false; // since it was last sent, and so the focus is where its owner wants it

  /** `submit(answers, keep)` sends it. */
  constructor(root, submit) {
    this.#root = root;
    root.addEventListener("keydown", (event) => this.#pressed(event));
    root.addEventListener("input", () => (this.#isEdited = true));
    root.addEventListener("submit", (event) => {
      if (event.target !== this.#form) return;
      event.preventDefault();
      const { handle, password, again, keep } = this.#form.elements;
      this.#isEdited = false;
      submit([handle.value, password.value, again?.value ?? ""], keep.checked);
      if (!password.value) password.focus();
      else document.activeElement.select?.(); // so that another try replaces it
    });
  }

  get #form() {
    return this.#root.querySelector("form.login");
  }

  /** A phone's keyboard should not spring up at somebody who has only just arrived. */
  follow(mayFocus) {
    const field = this.#form?.querySelector("[data-asked]");
    const asked = field ? `${field.name} ${this.#root.querySelector(".note")?.textContent}` : "";
    this.#isEdited &&= Boolean(field);
    const isNews = asked !== this.#asked && field !== document.activeElement;
    if (isNews && mayFocus && !this.#isEdited) enter(field);
    this.#asked = asked;
  }

  /** For a character that was typed outside every field. True if it now has one to go to. */
  takesTyping() {
    const field = this.#form?.querySelector("[data-asked]");
    field?.focus();
    return Boolean(field);
  }

  /** Enter alone at the handle plays as a guest, and at a new password goes on to its copy. */
  #pressed(event) {
    if (event.key !== "Enter" || !this.#form?.contains(event.target)) return;
    const { handle, password, again } = this.#form.elements;
    const skip = this.#form.querySelector(".skip");
    if (event.target === handle && !handle.value && skip) skip.click();
    else if (event.target === password && password.value && again) enter(again);
    else return;
    event.preventDefault();
  }
}

function enter(field) {
  field?.focus();
  field?.select();
}
