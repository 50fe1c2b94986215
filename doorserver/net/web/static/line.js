// The WebSocket: it calls, goes back to its call after a drop, and stays down after a goodbye.

import { Kept } from "./kept.js";

const SILENCE_MS = 45_000; // the server speaks at least every 20 seconds
const STALL_MS = 1200; // and it answers every key and click
const RETRY_MS = [250, 500, 1000, 2000, 4000, 8000];

const invitation = () => (new URLSearchParams(location.search).get("join") ?? "").slice(0, 40);

export class Line {
  #socket = null;
  #token = new Kept("sessionStorage", "token"); // the way back to a call
  #login = new Kept("sessionStorage", "login"); // the way into a new one
  #guest = new Kept("localStorage", "guest"); // a guest's, for a tab that is opened later
  #failures = 0;
  #heard = 0;
  #retry = 0;
  #over = false;
  #stall = 0;
  #edition = 0; // of the page on show, which each key and click was meant for

  /** `listener` has `layout()`, `message(message)`, `stalled(yes)` and `down(words, over)`. */
  constructor(listener) {
    this.listener = listener;
    if (invitation()) this.#token.value = ""; // only a new call goes to the seat
    setInterval(() => this.#check(), 5000);
    for (const event of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(event, () => (this.#socket || this.#over ? this.#check() : this.call()));
    }
    this.call();
  }

  call() {
    clearTimeout(this.#retry);
    this.#hangUp();
    this.#over = false;
    this.#heard = Date.now();
    const url = new URL("socket", location.href);
    const socket = (this.#socket = new WebSocket(url.href.replace(/^http/, "ws")));
    socket.onopen = () => {
      const hello = { hello: this.#token.value, login: this.#login.value, guest: this.#guest.value };
      socket.send(JSON.stringify({ ...hello, join: invitation(), ...this.listener.layout() }));
    };
    socket.onmessage = ({ data }) => this.#received(JSON.parse(data));
    socket.onclose = () => this.#dropped("The line has dropped.");
  }

  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ ...message, seen: this.#edition }));
    this.#stall ||= setTimeout(() => this.listener.stalled(true), STALL_MS);
  }

  #answered() {
    clearTimeout(this.#stall);
    this.#stall = 0;
    this.listener.stalled(false);
  }

  #received(message) {
    this.#heard = Date.now();
    this.#edition = message.edition ?? this.#edition;
    this.#answered();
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

  #keep(login) {
    if (login && invitation()) history.replaceState(null, "", location.pathname); // it is taken
    if (login.startsWith("guest-")) this.#guest.value = login;
    else if (this.#guest.value === this.#login.value) this.#guest.value = "";
    this.#login.value = login;
  }

  #dropped(words) {
    this.#hangUp();
    if (!this.#failures) this.listener.down(`${words} Calling again...`, false);
    // Spread out, so that every page does not call a restarted server at the same moment.
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(() => this.call(), wait * (0.5 + Math.random()));
  }

  /** A phone that has slept, or changed networks, is never told that its socket is dead. */
  #check() {
    if (this.#socket && Date.now() - this.#heard > SILENCE_MS) this.#dropped("The line is silent.");
  }

  #hangUp() {
    this.#answered();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
