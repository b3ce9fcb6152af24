// The line to the server. It mends itself after a sleep, a lost network or a restart.

import { byId, notice } from "./dom.js";

const SILENCE_MS = 7000; // the server sends something every two seconds
const RETRY_MS = 700;
const PATIENCE_MS = 1200; // a gap shorter than this isn't worth a word
const TROUBLE = {
  lost: "No connection to the game. Trying again…",
  refused: "This address no longer works. Open or scan the new one.",
};

const listeners = new Map([["refusal", [({ text }) => notice(text)]]]);
let address, socket, watchdog, troubleTimer;
let trouble = "lost";

/** The newest state. @type {any} */
export let state = null;

export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/** Nothing is queued while the line is down: a late move is worse than a lost one. */
export function send(message) {
  const open = socket.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify(message));
  else notice("Not connected, so nothing was done.");
  return open;
}

export function command(act, details = {}) {
  const seen = act === "yes" ? state.prompt_stamp : state.board_stamp;
  return send({ type: "command", act, seen, ...details });
}

export function connect(query = "") {
  address = `ws://${location.host}${location.pathname}/live${query}`;
  // A socket that slept looks open long after it has died, so waking always starts a new one.
  document.addEventListener("visibilitychange", () => document.hidden || dial());
  addEventListener("online", dial);
  dial();
}

function dial() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    redialIn(trouble === "refused" ? SILENCE_MS : RETRY_MS);
    showTroubleSoon();
    learnWhy();
  };
  redialIn(SILENCE_MS);
}

function redialIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    showTroubleSoon();
    dial();
  }, delay);
}

function receive(message) {
  redialIn(SILENCE_MS);
  clearTimeout(troubleTimer);
  troubleTimer = null;
  trouble = "lost";
  byId("trouble").textContent = "";
  if (message.type === "state") state = prepared(message);
  emit(message);
}

function emit(message) {
  for (const listener of listeners.get(message.type) ?? []) listener(message);
}

/** Cards go in Maps: in a plain object, a card named CONSTRUCTOR would seem to be turned already. */
export const roleMap = (roles) => roles && new Map(Object.entries(roles));

function prepared(message) {
  if (message.game) {
    message.game.revealed = roleMap(message.game.revealed);
    message.game.key = roleMap(message.game.key);
    message.key = roleMap(message.key);
    message.madeAt = performance.now() - message.age * 1000;
  }
  return message;
}

function showTroubleSoon() {
  troubleTimer ??= setTimeout(() => {
    troubleTimer = null;
    if (byId("trouble").textContent !== TROUBLE[trouble]) byId("trouble").textContent = TROUBLE[trouble];
  }, PATIENCE_MS);
}

/** A browser doesn't say why a socket was refused, but the page's own address does. */
async function learnWhy() {
  const response = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  trouble = response?.status === 404 ? "refused" : "lost";
  if (trouble === "refused") emit({ type: "refused" });
}
