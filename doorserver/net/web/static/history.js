// Back and Forward. The history has an entry for each screen behind the one on show, and the
// server says how many that is. A step through it is only a request, which the server may refuse.

import { named } from "./keyboard.js";

const ANSWER_MS = 1500; // after which a step that has had no effect is undone

const present = () => history.state?.depth ?? 0;

export class History {
  #at = present();
  #last = this.#at; // the furthest entry that is known to be the game's
  #wanted = this.#at;
  #moving = false; // by the page's own doing
  #awaiting = 0;

  constructor(send) {
    addEventListener("pageshow", () => (this.#last = this.#at = present()));
    addEventListener("popstate", () => {
      const steps = present() - this.#at;
      this.#at = present();
      this.#last = Math.max(this.#last, this.#at);
      if (this.#moving) {
        this.#moving = false;
        return this.#catchUp();
      }
      for (let step = Math.abs(steps); step--; ) send(named(steps < 0 ? "back" : "forward"));
      clearTimeout(this.#awaiting);
      this.#awaiting = setTimeout(() => this.#settle(), ANSWER_MS);
    });
    for (const event of ["click", "keydown"]) addEventListener(event, () => this.#settle());
  }

  /** The server has shown a page this deep, or has answered a step with a question. */
  follow(depth, asks) {
    this.#wanted = depth;
    if (depth <= this.#at || asks || !this.#awaiting) this.#settle();
  }

  #settle() {
    clearTimeout(this.#awaiting);
    this.#awaiting = 0;
    this.#catchUp();
  }

  /** An entry is used again if it can be: Chrome's Back skips one that no tap has led to. */
  #catchUp() {
    if (this.#moving || this.#awaiting) return;
    const reach = Math.min(this.#wanted, this.#last);
    this.#moving = reach !== this.#at;
    if (this.#moving) return history.go(reach - this.#at);
    while (this.#at < this.#wanted) history.pushState({ depth: (this.#last = ++this.#at) }, "");
  }
}
