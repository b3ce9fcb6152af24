import { say } from "../shared/say.js";

/**
 * Asks the party. A refusal, or a lost connection, is thrown as an Error whose message is for the host.
 * @param {string} action
 * @param {object} [body] A file goes as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function ask(action, body = {}) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const answer = await fetch(`${location.pathname}/panel/${action}`, request)
    .then((response) => response.json())
    .catch(() => ({ refusal: say("panel.no-connection") }));
  if (answer.refusal) throw new Error(answer.refusal);
  return answer;
}

/** @param {unknown} error */
export const sentence = (error) => (error instanceof Error ? error.message : String(error));
