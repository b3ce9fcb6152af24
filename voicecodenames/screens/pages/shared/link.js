// The line to the server. It mends itself after a sleep, a lost network or a restart.

import { byId, notice, setText } from "./dom.js";
import { say } from "./say.js";

const SILENCE_MS = 7000; // the server sends something every two seconds
const RETRY_MS = 700;
const PATIENCE_MS = 1200; // a gap shorter than this isn't worth a word

/** @type {Map<string, ((message: any) => unknown)[]>} */
const listeners = new Map();
/** @type {Map<number, (refusal: string | null) => void>} */
const awaited = new Map();
/** @type {WebSocket | undefined} */
let socket;
let address = "";
let trouble = "lost";
let watchdog = 0;
let troubleTimer = 0;
let lastId = 0;

/** The newest state: see state.d.ts. @type {any} */
export let state = null;

/**
 * @param {string} type
 * @param {(message: any) => unknown} listener
 */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/**
 * Gives the refusal, or null once it is done. Nothing is queued while the line is down: a late move is worse
 * than a lost one.
 * @param {{ type: string, [detail: string]: unknown }} message
 * @returns {Promise<string | null>}
 */
export function ask(message) {
  return new Promise((settle) => {
    if (socket?.readyState !== WebSocket.OPEN) return settle(say("link.not-sent"));
    const seen = message.act === "yes" ? state.prompt_stamp : state.board_stamp;
    awaited.set(++lastId, settle);
    socket.send(JSON.stringify({ id: lastId, seen, ...message }));
  });
}

/**
 * Like `ask`, but a refusal becomes a notice. Says whether the message could be sent.
 * @param {{ type: string, [detail: string]: unknown }} message
 */
export function send(message) {
  ask(message).then((refusal) => refusal && notice(refusal));
  return socket?.readyState === WebSocket.OPEN;
}

export const command = (/** @type {string} */ act, details = {}) => send({ type: "command", act, ...details });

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
  giveUpOnAnswers();
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    redialIn(trouble === "refused" ? SILENCE_MS : RETRY_MS);
    showTroubleSoon();
    learnWhy();
  };
  redialIn(SILENCE_MS);
}

function giveUpOnAnswers() {
  for (const settle of awaited.values()) settle(say("link.no-answer"));
  awaited.clear();
}

/** @param {number} delay */
function redialIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    showTroubleSoon();
    dial();
  }, delay);
}

/** @param {any} message */
function receive(message) {
  redialIn(SILENCE_MS);
  clearTimeout(troubleTimer);
  troubleTimer = 0;
  trouble = "lost";
  setText(byId("trouble"), "");
  // The page's own words came with it.
  if (message.type === "state" && message.language !== document.documentElement.lang) return location.reload();
  if (message.type === "state") state = { ...message, madeAt: performance.now() - message.age * 1000 };
  if (message.type === "done" || message.type === "refusal") settleUpTo(message);
  else emit(message.type, message.type === "state" ? state : message);
}

/**
 * A stalled page is sent only the newest answer of each kind, so this one stands for those before it.
 * @param {{ id: number, text?: string }} answer
 */
function settleUpTo({ id, text }) {
  for (const [asked, settle] of awaited) {
    if (asked > id) return;
    awaited.delete(asked);
    settle(text ?? null);
  }
}

/**
 * @param {string} type
 * @param {unknown} [message]
 */
function emit(type, message) {
  for (const listener of listeners.get(type) ?? []) listener(message);
}

function showTroubleSoon() {
  troubleTimer ||= setTimeout(() => {
    troubleTimer = 0;
    setText(byId("trouble"), say(`link.${trouble}`));
  }, PATIENCE_MS);
}

/** A browser doesn't say why a socket was refused, but the page's own address does. */
async function learnWhy() {
  const response = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  trouble = response?.status === 404 ? "refused" : "lost";
  if (trouble === "refused") emit("refused");
}
