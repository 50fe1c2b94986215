// The web layout: the server's document, as elements.

import { showSwitches } from "./device.js";
import { Field } from "./field.js";
import { element } from "./grid.js";
import { LoginForm } from "./login.js";
import { patch } from "./patch.js";
import { copy, share } from "./sharing.js";

const SPOKEN_LINES = 20; // that stay in the live region
const MORE_PIXELS = 34; // the height of the sign that there is more, which a tap scrolls by
const SAVING_MS = 120; // for which a tap's effect may follow the word that it has arrived
const PRESSABLE = "a, button:not([aria-disabled])";
const SCROLLING = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

const root = document.getElementById("view");
const voice = document.getElementById("voice");
const main = () => root.querySelector("main");

export class View {
  #send;
  #field;
  #login;
  #parts = {};
  #acted = matchMedia("(pointer: fine)").matches;
  #opener = null; // what had the focus before a dialog
  #unanswered = []; // each shows what a tap will do, until the server has its say
  #typing = false; // on a page's line, and so Space and Enter are not for the focused button
  #seat = null; // whose card the player has asked to see

  constructor(send, logIn) {
    this.#send = send;
    this.#field = new Field(root, send);
    this.#login = new LoginForm(root, logIn);
    root.addEventListener("click", (event) => this.#clicked(event));
    root.addEventListener("change", (event) => this.#changed(event.target));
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
    if (!Object.keys(changes).length) return this.#acknowledged();
    if (changes.tab && changes.tab.your_turn !== this.#parts.tab?.your_turn) this.#seat = null;
    if (changes.edition) this.#unanswered = []; // they were taps on another page
    Object.assign(this.#parts, changes);
    this.#draw();
    if (changes.say) speak(changes.say[1]);
  }

  reconnected(sameCall) {
    [this.#parts, this.#unanswered] = [{}, []];
    this.#field.reconnected(sameCall);
  }

  /** Tab moves the focus, Space or Enter presses what has it, and the browser edits a field. */
  leavesAlone({ key, target, repeat }) {
    this.#acted = true;
    if (target.matches?.("select, input:not([type=checkbox], #primer)")) return key !== "Escape";
    if (target.type === "checkbox" && (key === " " || target.form)) return key !== "Escape";
    root.classList.add("keyed");
    const typing = this.#typing && root.querySelector(".typing");
    const scores = key === "Enter" && !repeat && target.matches?.('.box[aria-pressed="true"]');
    const presses = [" ", "Enter"].includes(key) && target.matches?.(PRESSABLE);
    if (presses && !typing && !scores) return true;
    const types = [...(key ?? " ")].length === 1;
    if (types && this.#login.takesTyping()) return true;
    this.#typing = key !== "Enter" && (typing || types);
    if (key === "Tab") return true;
    if (this.#parts.tab?.your_turn) this.#showSeat(null);
    if (!SCROLLING.includes(key)) return false;
    if (target.matches?.(".feed")) return true;
    if (root.querySelector(".at-table, tr[aria-current]")) return false;
    if (!root.contains(target)) main()?.focus({ preventScroll: true });
    return true;
  }

  #draw() {
    if (!this.#parts.view) return;
    const [focused, dialog, picked] = [document.activeElement, ...landmarks()];
    patch(root, [this.#parts.view], this.#parts);
    for (const show of this.#unanswered) show();
    root.classList.toggle("colourless", !this.#parts.colour);
    this.#showSeat(this.#seat);
    showSwitches();
    this.#keepFocus(focused, dialog);
    this.#field.follow(this.#acted);
    this.#login.follow(this.#acted);
    const [, row] = landmarks();
    if (row !== picked && root.matches(".keyed")) row?.scrollIntoView({ block: "nearest" });
    showMore();
  }

  #acknowledged() {
    const tap = this.#unanswered.find((it) => !it.hasArrived);
    if (!tap) return;
    tap.hasArrived = true;
    setTimeout(() => {
      this.#unanswered = this.#unanswered.filter((it) => it !== tap);
      this.#draw();
    }, SAVING_MS);
  }

  #clicked({ target, detail: byPointer, clientX, clientY }) {
    const button = target.closest("button") ?? target.closest("tr")?.querySelector("button");
    if (target === main() && clientY > target.getBoundingClientRect().bottom - MORE_PIXELS) {
      target.scrollBy(0, target.clientHeight - 2 * MORE_PIXELS);
    }
    this.#acted = true;
    const { tap, does, seat, sets } = button?.dataset ?? {};
    if (does === "copy") copy(button);
    if (does === "share") share(button);
    if (does === "show") this.#showSeat(seat);
    if (!tap) return;
    if (this.#parts.tab?.your_turn) this.#showSeat(null);
    this.#field.catchUp();
    const at = byPointer ? [clientX, clientY].map(Math.round) : middle(button);
    this.#send({ button: tap, at });
    this.#field.tapped(button);
    this.#foresee(() => button.setAttribute(sets ? "aria-pressed" : "data-tapped", sets ?? ""));
  }

  /** A switch's first value is yes. */
  #changed(control) {
    if (!control.dataset.tap) return;
    const { selectedIndex, checked } = control;
    const set = control.matches("select") ? { selectedIndex } : { checked };
    const choice = set.selectedIndex ?? Number(!checked);
    this.#send({ button: control.dataset.tap, at: middle(control), choice });
    this.#foresee(() => Object.assign(control, set));
  }

  #foresee(show) {
    this.#unanswered.push(show);
    show();
  }

  /** With no seat, the card that the server would show. */
  #showSeat(seat) {
    const usual = root.querySelector(".card")?.dataset.usual;
    this.#seat = usual && seat;
    root.dataset.seat = this.#seat ?? usual ?? "";
    root.classList.toggle("peeking", root.dataset.seat !== (usual ?? ""));
    for (const tile of root.querySelectorAll("[data-does=show]")) {
      tile.setAttribute("aria-pressed", tile.dataset.seat === root.dataset.seat);
    }
  }

  /** A dialog takes the focus and gives it back. If its element has gone, the heading gets it. */
  #keepFocus(focused, before) {
    const [dialog] = landmarks();
    if (dialog) {
      if (!before) this.#opener = focused;
      const first = dialog.querySelector(".primary") ?? dialog;
      if (!dialog.contains(document.activeElement)) first.focus();
    } else if (!focused.isConnected) {
      const back = before && this.#opener.isConnected ? this.#opener : root.querySelector("h1");
      back?.focus({ preventScroll: true });
    }
  }
}

const landmarks = () =>
  ["dialog", "tr[aria-current], main [data-lit]"].map((it) => root.querySelector(it));

function middle(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2].map(Math.round);
}

function speak(sentences) {
  voice.append(...sentences.map((textContent) => element("p", { textContent })));
  while (voice.children.length > SPOKEN_LINES) voice.firstChild.remove();
}

/** A phone has no scroll bar to show that there is more. */
function showMore() {
  root.classList.toggle("more", hasMore(main()));
  root.classList.toggle("more-figures", hasMore(root.querySelector(".feed:has(.reason)")));
}

function hasMore(part) {
  const { scrollTop, clientHeight, scrollHeight } = part ?? {};
  return scrollTop + clientHeight < scrollHeight - 4;
}
