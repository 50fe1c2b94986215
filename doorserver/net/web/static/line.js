// The WebSocket: it calls, goes back to its call after a drop, and stays down after a goodbye.
// A phone that has slept, or changed networks, is never told that its socket is dead. So something
// is always expected by a deadline, and the page calls again when that passes.

import { Kept } from "./kept.js";

const SILENCE_MS = 12_000; // the server speaks at least every 5 seconds
const STALL_MS = 1200; // and it answers every key and click
const UNANSWERED_MS = 5000;
const PROBE_MS = 1500; // for a tab that has come back
const RETRY_MS = [250, 500, 1000, 2000, 4000, 8000];

const invitation = () => (new URLSearchParams(location.search).get("join") ?? "").slice(0, 40);

export class Line {
  keepsLogin = false; // the next one, beyond this tab
  #socket = null;
  #token = new Kept("sessionStorage", "token"); // the way back to a call
  #login = new Kept("sessionStorage", "login"); // the way into a new one
  #lasting = new Kept("localStorage", "login"); // the same for any tab, if the player has asked
  #guest = new Kept("localStorage", "guest"); // a guest's, for a tab that is opened later
  #code = invitation();
  #failures = 0;
  #deadline = 0; // a timer
  #over = false;
  #stall = 0;
  #edition = 0; // of the page on show, which each key and click was meant for

  /** `listener` has `layout()`, `message(message)`, `stalled(yes)` and `down(words, over)`. */
  constructor(listener) {
    this.listener = listener;
    if (this.#code) this.#token.value = ""; // only a new call goes to the seat
    const redial = () => this.#over || this.call();
    addEventListener("online", redial);
    addEventListener("popstate", () => this.#tidyAddress());
    addEventListener("pageshow", ({ persisted }) => persisted && redial());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      if (this.#socket?.readyState !== WebSocket.OPEN) return redial();
      this.send({ text: "" });
      this.#expect(PROBE_MS);
    });
    this.call();
  }

  call() {
    this.#hangUp();
    this.#over = false;
    this.#login.value ||= this.#lasting.value;
    const url = new URL("socket", location.href);
    const socket = (this.#socket = new WebSocket(url.href.replace(/^http/, "ws")));
    socket.onopen = () => {
      const secrets = { login: this.#login.value, guest: this.#guest.value };
      const page = { join: this.#code, page: (location.origin + location.pathname).slice(0, 200) };
      const layout = this.listener.layout();
      socket.send(JSON.stringify({ hello: this.#token.value, ...secrets, ...page, ...layout }));
    };
    socket.onmessage = ({ data }) => this.#received(JSON.parse(data));
    socket.onclose = () => this.#dropped("The line has dropped.");
    this.#expect(SILENCE_MS);
  }

  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return this.listener.stalled(!this.#over);
    this.#socket.send(JSON.stringify({ ...message, seen: this.#edition }));
    if (this.#stall) return;
    this.#stall = setTimeout(() => this.listener.stalled(true), STALL_MS);
    this.#expect(UNANSWERED_MS);
  }

  #expect(within) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#dropped("The line is silent."), within);
  }

  #answered() {
    clearTimeout(this.#stall);
    this.#stall = 0;
    this.listener.stalled(false);
  }

  #received(message) {
    this.#edition = message.edition ?? this.#edition;
    this.#answered();
    this.#expect(SILENCE_MS);
    if (message.alive) return;
    if ("token" in message) {
      this.#failures = 0;
      this.#token.value = message.token;
    }
    if ("login" in message) this.#keep(message.login);
    if ("guest" in message) this.#guest.value = message.guest;
    if (!("farewell" in message)) return this.listener.message(message);
    this.#token.value = "";
    if (message.again) return this.#dropped(message.farewell);
    this.#over = true;
    this.#hangUp();
    this.listener.down(message.farewell, true);
  }

  /** The login that this replaces is forgotten wherever it was kept. */
  #keep(login) {
    if (login) this.#code = ""; // it is taken
    this.#tidyAddress();
    if (login === this.#login.value) return;
    for (const kept of [this.#guest, this.#lasting]) {
      if (kept.value === this.#login.value) kept.value = "";
    }
    if (login.startsWith("guest-")) this.#guest.value = login;
    else if (login && this.keepsLogin) this.#lasting.value = login;
    this.#login.value = login;
  }

  /** Of each entry of the history, so that no reload takes a seat again. */
  #tidyAddress() {
    if (invitation() && !this.#code) history.replaceState(history.state, "", location.pathname);
  }

  #dropped(words) {
    this.#hangUp();
    if (!this.#failures) this.listener.down(`${words} Calling again...`, false);
    // Spread out, so that every page does not call a restarted server at the same moment.
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#deadline = setTimeout(() => this.call(), wait * (0.5 + Math.random()));
  }

  #hangUp() {
    clearTimeout(this.#deadline);
    this.#answered();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
