// The party in view: what savecards last said of it, with the edits that are still on their way laid over that.

import { byId, counted, notify } from "./dom.js";
import { areAllStored, heldFor, hold, inStorage, partiesHeld, release } from "./held.js";
import { get, postJson, Refusal, STOPPED } from "./server.js";

const MOST_EDITS_AT_ONCE = 200;
const [MALFORMED, GONE, UNREADABLE] = [400, 404, 422];
export const LAST_OPEN = "savecards.open";

export const state = {
  id: "",
  shelf: { parties: [], deleted: [] },
  view: null, // as savecards gave it
  rows: new Map(), // id -> its cells
  unticked: new Set(),
  failure: [], // why the party can't be opened
};

// "change": what is in view may differ. "edit": the pages will. "saved": they can be asked for.
// "switch": another party is in view. "stuck": an exchange failed, and its edits are still held.
const events = new EventTarget();
export const on = (kind, listener) => events.addEventListener(kind, listener);
const announce = (...kinds) => kinds.forEach((kind) => events.dispatchEvent(new Event(kind)));

export const path = (action) => `parties/${state.id}/${action}`;
export const partyName = () => state.shelf.parties.find(([id]) => id === state.id)?.[1] ?? "";

export function edit(change) {
  hold(state.id, change);
  layHeldOver();
  announce("change", "edit");
  sync();
}

// Keystrokes that share `typing` are undone as one.
export const setCells = (row, cells, typing) =>
  edit({ kind: "cells", row, cells, was: state.rows.get(row) ?? {}, typing });

// `said` names the step, so that one which another tab has made meanwhile is not taken back by mistake.
export function takeStep(kind, said = heldFor(state.id).length ? undefined : state.view?.[kind]) {
  if (said !== "") edit({ kind, said });
}

export const tellDone = (lines) => notify(lines, ["Undo", () => takeStep("undo", lines.at(-1))]);

function layHeldOver() {
  state.rows = new Map(state.view?.rows);
  state.unticked = new Set(state.view?.unticked);
  for (const { kind, row, cells, was, isTicked } of state.view ? heldFor(state.id) : []) {
    if (kind === "cells") state.rows.set(row, { ...(state.rows.get(row) ?? was), ...cells });
    if (kind === "delete") state.rows.delete(row);
    if (kind === "tick")
      for (const id of row ? [row] : state.rows.keys()) state.unticked[isTicked ? "delete" : "add"](id);
  }
}

export function openParty(id) {
  if (id !== state.id) {
    Object.assign(state, { id, view: null, failure: [] });
    history.replaceState(null, "", `#${id}`);
    inStorage((storage) => storage.setItem(LAST_OPEN, id));
    layHeldOver();
    announce("switch", "change", "edit");
  }
  return sync();
}

let running = null;
let isWantedAgain = false;

// Sends what is held, and takes in what has changed elsewhere. One exchange at a time, so that answers come in order.
export function sync() {
  isWantedAgain = true;
  running ??= (async () => {
    try {
      while (isWantedAgain) {
        isWantedAgain = false;
        const others = state.shelf.parties.map(([id]) => id).filter((id) => id !== state.id && partiesHeld().has(id));
        for (const id of [...others, state.id]) await exchange(id);
      }
    } finally {
      running = null;
    }
  })();
  return running;
}

// For anything that must not run on a party as it was before the last edit.
export async function allSaved() {
  await sync();
  if (heldFor(state.id).length) throw new Refusal(["That must wait until your changes are saved."]);
}

async function exchange(id) {
  // A party is shown before its held edits are sent, since they may be refused for as long as a disk is full.
  const edits = id === state.id && !state.view ? [] : heldFor(id).slice(0, MOST_EDITS_AT_ONCE);
  let answer;
  try {
    answer = await postJson(`parties/${id}/sync`, { edits, revision: id === state.id ? state.view?.revision : "" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === MALFORMED) release(edits);
    if (id === state.id) await showRefusal(error);
    return;
  }
  release(edits);
  isWantedAgain ||= heldFor(id).length > 0;
  tellOutcome(answer, id);
  if (id !== state.id) return;
  const wasStuck = !byId("unsaved").hidden;
  const isNews = Boolean(answer.party) || edits.length > 0 || wasStuck;
  const hasOtherShelf = JSON.stringify(state.shelf) !== JSON.stringify(answer.shelf);
  Object.assign(state, { shelf: answer.shelf, view: answer.party ?? state.view, failure: [] });
  byId("unsaved").hidden = true;
  layHeldOver();
  if (isNews || hasOtherShelf) announce("change");
  if (isNews) announce("saved");
}

function tellOutcome({ said, refusals, clashes }, id) {
  const clash = clashes.at(-1);
  const overrule = () => id === state.id && clashes.forEach(({ row, cells }) => setCells(row, cells));
  const lastOfEach = new Map(clashes.map(({ row, cells, message }) => [row + Object.keys(cells), message]));
  if (clash) notify([...refusals, ...lastOfEach.values()], ["Use mine", overrule]);
  else if (refusals.length) notify(refusals);
  else if (id !== state.id) return;
  else if (said.startsWith("Undone: ")) notify(said, ["Redo", () => takeStep("redo")]);
  else if (said) notify(said, ["Undo", () => takeStep("undo", said.replace(/^Redone: /, ""))]);
}

async function showRefusal({ status, problems }) {
  if (status === GONE || status === UNREADABLE) {
    const shelf = await get("parties").catch(() => state.shelf);
    Object.assign(state, { shelf, view: null, failure: problems });
    byId("unsaved").hidden = true;
    layHeldOver();
    announce("change");
    return;
  }
  const count = new Set(heldFor(state.id).map(({ id, typing }) => typing ?? id)).size;
  const where = areAllStored() ? "This browser holds" : "Keep this tab open. It alone holds";
  const holding = count ? ` ${where} ${counted(count, "change")}, to be saved as soon as that is possible.` : "";
  const text = problems.join(" ") + (holding || (status === STOPPED ? " Everything is saved." : ""));
  if (byId("unsaved").textContent !== text) byId("unsaved").textContent = text;
  byId("unsaved").hidden = false;
  announce("stuck");
}
