// The layout for a finger or a screen reader: the server's document, as elements.

import { Field } from "./field.js";
import { element } from "./grid.js";
import { patch } from "./patch.js";

const SPOKEN_LINES = 20; // that stay in the live region
const MORE_PIXELS = 34; // the height of the sign that there is more, which a tap scrolls by
const SCROLLING = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

const root = document.getElementById("view");
const voice = document.getElementById("voice");
const main = () => root.querySelector("main");

export class View {
  #send;
  #field;
  #parts = {};
  #acted = matchMedia("(pointer: fine)").matches;
  #opener = null; // what had the focus before a dialog
  #unanswered = []; // switches that show what a tap has set, until the server has its say
  #typing = false; // on a page's line, and so Space and Enter are not for the focused button

  constructor(send) {
    this.#send = send;
    this.#field = new Field(root, send);
    root.addEventListener("click", (event) => this.#clicked(event));
    // A button that took the focus would close a phone's keyboard, and take Space for itself.
    root.addEventListener("mousedown", (event) => {
      if (event.target.closest("button")) event.preventDefault();
    });
    root.addEventListener("focusin", () => (this.#typing = false));
    root.addEventListener("scroll", showMore, true);
    root.addEventListener("load", showMore, true);
    new ResizeObserver(showMore).observe(root);
  }

  show(changes) {
    if (!Object.keys(changes).length && !this.#unanswered.shift()) return;
    Object.assign(this.#parts, changes);
    if (!this.#parts.view) return;
    const [focused, dialog, picked] = [document.activeElement, ...landmarks()];
    patch(root, [this.#parts.view], this.#parts);
    for (const show of this.#unanswered) show();
    root.classList.toggle("colourless", !this.#parts.colour);
    this.#keepFocus(focused, dialog);
    this.#field.follow(this.#acted);
    const [, row] = landmarks();
    if (row !== picked && root.matches(".keyed")) row?.scrollIntoView({ block: "nearest" });
    if (changes.say) speak(changes.say[1]);
    showMore();
  }

  reconnected(sameCall) {
    [this.#parts, this.#unanswered] = [{}, []];
    this.#field.reconnected(sameCall);
  }

  /** Tab moves the focus, Space or Enter presses what has it, and the browser edits a field. */
  leavesAlone({ key, target, repeat }) {
    this.#acted = true;
    if (target.id === "answer") return key !== "Escape";
    root.classList.add("keyed");
    const typing = this.#typing && root.querySelector(".typing");
    const scores = key === "Enter" && !repeat && target.matches?.('.box[aria-pressed="true"]');
    const presses = [" ", "Enter"].includes(key) && target.matches?.("a, button");
    if (presses && !typing && !scores) return true;
    this.#typing = key !== "Enter" && (typing || [...(key ?? " ")].length === 1);
    if (!SCROLLING.includes(key) || root.querySelector(".at-table, tr[aria-current]")) {
      return key === "Tab";
    }
    if (!root.contains(target)) main()?.focus({ preventScroll: true });
    return true;
  }

  #clicked({ target, detail: byPointer, clientX, clientY }) {
    const button = target.closest("button") ?? target.closest("tr")?.querySelector("button");
    if (target === main() && clientY > target.getBoundingClientRect().bottom - MORE_PIXELS) {
      target.scrollBy(0, target.clientHeight - 2 * MORE_PIXELS);
    }
    if (!button?.dataset.tap) return;
    const { x, y, width, height } = button.getBoundingClientRect();
    const at = byPointer ? [clientX, clientY] : [x + width / 2, y + height / 2];
    this.#acted = true;
    this.#field.catchUp();
    this.#send({ button: button.dataset.tap, at: at.map(Math.round) });
    this.#field.tapped(button);
    const { sets } = button.dataset;
    if (!sets) return;
    this.#unanswered.push(() => button.setAttribute("aria-pressed", sets));
    this.#unanswered.at(-1)();
  }

  /** A dialog takes the focus and gives it back. If its element has gone, the heading gets it. */
  #keepFocus(focused, before) {
    const [dialog] = landmarks();
    if (dialog) {
      if (!before) this.#opener = focused;
      if (!dialog.contains(document.activeElement)) dialog.focus();
    } else if (!focused.isConnected) {
      const back = before && this.#opener.isConnected ? this.#opener : root.querySelector("h1");
      back?.focus({ preventScroll: true });
    }
  }
}

const landmarks = () => ["dialog", "tr[aria-current], main [data-lit]"].map((it) => root.querySelector(it));

function speak(sentences) {
  voice.append(...sentences.map((textContent) => element("p", { textContent })));
  while (voice.children.length > SPOKEN_LINES) voice.firstChild.remove();
}

/** A phone has no scroll bar to show that there is more. */
function showMore() {
  const { scrollTop, clientHeight, scrollHeight } = main() ?? {};
  root.classList.toggle("more", scrollTop + clientHeight < scrollHeight - 4);
}
