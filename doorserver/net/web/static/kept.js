// A string that outlasts a reload. A browser may forbid storage, and then it lasts until one.

export class Kept {
  #storage;
  #name;
  #value = "";

  constructor(storage, name) {
    this.#name = `doorserver ${name} ${location.pathname}`;
    try {
      this.#storage = window[storage];
      this.#value = this.#storage.getItem(this.#name) ?? "";
    } catch {}
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    try {
      this.#storage.setItem(this.#name, value);
    } catch {}
  }
}
