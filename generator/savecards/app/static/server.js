// Talking to savecards.

import { notify } from "./dom.js";

export const STOPPED = 0; // in place of a status

export class Refusal extends Error {
  constructor(problems, status) {
    super(problems.join("\n"));
    Object.assign(this, { problems, status });
  }
}

// `read` takes the answer's body, which a server that stops may cut short.
async function send(path, settings, read = (response) => response.json()) {
  let response;
  try {
    response = await fetch(`/api/${path}`, settings);
    if (response.ok) return await read(response);
  } catch {
    throw new Refusal(["savecards has stopped. Start it again to go on."], STOPPED);
  }
  const answer = await response.json().catch(() => ({ problems: [`savecards refused that: ${response.statusText}.`] }));
  throw new Refusal(answer.problems, response.status);
}

// A field that is a list is sent once for each item, and one that is false not at all.
function asForm(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    for (const one of [value].flat()) if (one !== false) body.append(name, one);
  }
  return body;
}

async function asFile(response) {
  const { name, warnings } = JSON.parse(decodeURIComponent(response.headers.get("About-File")));
  const content = await response.blob();
  return { file: new File([content], name, { type: content.type }), warnings };
}

export const get = (path) => send(path);
export const getFile = (path) => send(path, {}, asFile);
export const post = (path, fields = {}) => send(path, { method: "POST", body: asForm(fields) });
export const postForFile = (path, fields) => send(path, { method: "POST", body: asForm(fields) }, asFile);
export const postJson = (path, content) =>
  send(path, { method: "POST", body: JSON.stringify(content), headers: { "Content-Type": "application/json" } });

// Whether it worked. If not, `tell` is given why.
export async function attempt(act, tell = notify) {
  try {
    await act();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error.problems);
    return false;
  }
}

// A function that asks at once. Calls that come meanwhile make it ask just once more, and an old answer is never shown.
export function latestOnly(ask, show, fail) {
  let isAsking = false;
  let isOutdated = false;
  return async () => {
    isOutdated = true;
    if (isAsking) return;
    isAsking = true;
    await null; // one change may be announced several times
    try {
      while (isOutdated) {
        isOutdated = false;
        try {
          const answer = await ask();
          if (!isOutdated) show(answer);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          if (!isOutdated) fail(error);
        }
      }
    } finally {
      isAsking = false;
    }
  };
}
