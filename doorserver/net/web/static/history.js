// Back and Forward. The server says how many entries of history belong behind the screen on show.
// A step through them is only a request, which the server may refuse.

import { named } from "./keyboard.js";

const ANSWER_MS = 1500; // after which a step that has had no effect is undone

const present = () => history.state?.depth ?? 0;

export class History {
  #at = present();
  #last = this.#at; // the furthest entry that is known to be the game's
  #wanted = this.#at;
  #goingTo = null; // by the page's own doing
  #awaiting = 0; // a timer, while a step has had no answer
  #mayAdd = true; // Chrome's Back skips a page that adds an entry with no tap since the last step

  constructor(send) {
    addEventListener("pageshow", () => (this.#last = this.#at = present()));
    addEventListener("popstate", () => {
      const [steps, isOwn] = [present() - this.#at, present() === this.#goingTo];
      [this.#at, this.#goingTo] = [present(), null];
      this.#last = Math.max(this.#last, this.#at);
      if (isOwn) return this.#catchUp();
      for (let step = Math.abs(steps); step--; ) send(named(steps < 0 ? "back" : "forward"));
      this.#mayAdd = false;
      clearTimeout(this.#awaiting);
      this.#awaiting = setTimeout(() => this.#settle(), ANSWER_MS);
    });
    for (const event of ["click", "keydown"]) {
      addEventListener(event, ({ altKey, metaKey }) => {
        if (altKey || metaKey) return; // which may be Back itself
        this.#mayAdd = true;
        this.#settle();
      });
    }
  }

  follow(depth) {
    if (depth === this.#wanted) return;
    this.#wanted = depth;
    this.#settle();
  }

  #settle() {
    clearTimeout(this.#awaiting);
    this.#awaiting = 0;
    this.#catchUp();
  }

  #catchUp() {
    if (this.#goingTo !== null || this.#awaiting) return;
    const reach = Math.min(this.#wanted, this.#last);
    if (reach !== this.#at) return history.go((this.#goingTo = reach) - this.#at);
    while (this.#mayAdd && this.#at < this.#wanted) {
      history.pushState({ depth: (this.#last = ++this.#at) }, "");
    }
  }
}
