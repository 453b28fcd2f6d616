// Talking to savecards. It keeps nothing, so each request carries all that it needs.

import { byId } from "./dom.js";
import { portraitKey, state } from "./state.js";

export class Refusal extends Error {
  constructor(problems) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

export class Stopped extends Refusal {
  constructor() {
    super(["savecards has stopped. Start it again to go on."]);
  }
}

export const hasStopped = () => !byId("stopped").hidden;

async function send(path, settings) {
  let response;
  try {
    response = await fetch(`/api/${path}`, settings);
  } catch {
    byId("stopped").hidden = false;
    throw new Stopped();
  }
  byId("stopped").hidden = true;
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ problems: [`savecards refused that: ${response.statusText}.`] }));
  throw new Refusal(answer.problems);
}

export const get = async (path) => (await send(path)).json();
export const post = async (path, body) => (await send(path, { method: "POST", body })).json();

export async function postForFile(path, body) {
  const response = await send(path, { method: "POST", body });
  const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"))[1];
  const content = await response.blob();
  const leftOut = decodeURIComponent(response.headers.get("Left-Out") ?? "");
  return { file: new File([content], name, { type: content.type }), leftOut };
}

export function form({ rows = state.rows, options = state.options, withPictures = false, ...fields } = {}) {
  const named = new Set(rows.map((row) => row.portrait));
  const portraitNames = [...named].filter((name) => state.files.has(portraitKey(name)));
  const unticked = rows.flatMap((row, index) => (state.unticked.has(row) ? [index] : []));
  const body = new FormData();
  body.set("state", JSON.stringify({ rows, options, unticked, portraitNames }));
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  for (const key of withPictures ? ["rules", "logo"] : ["rules"]) {
    if (state.files.has(key)) body.set(key, state.files.get(key));
  }
  for (const name of withPictures ? portraitNames : []) body.append("portraits", state.files.get(portraitKey(name)));
  return body;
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
