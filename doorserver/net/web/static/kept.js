// A string that outlasts a reload. A browser may forbid storage, and then it lasts until one.

export class Kept {
  #storage;
  #name;
  #value = "";

  constructor(storage, name) {
    this.#storage = storage;
    this.#name = `doorserver ${name} ${location.pathname}`;
  }

  get value() {
    try {
      return window[this.#storage].getItem(this.#name) ?? "";
    } catch {
      return this.#value;
    }
  }

  set value(value) {
    this.#value = value;
    try {
      window[this.#storage].setItem(this.#name, value);
    } catch {}
  }
}
