// The party, the options and the uploads. Every change goes through here, is kept, and is announced.

import { notify } from "./dom.js";
import * as storage from "./storage.js";

export const state = {
  rows: [], // each is a character's fields, as text
  unticked: new WeakSet(), // rows that are not to be printed
  options: {},
  columns: [], // those asked for, though no row fills them
  game: "granular", // whose columns an empty table has
  isSample: false,
  history: [], // how to take back each deletion or replacement, the latest last
  files: new Map(), // "logo", "rules", and "portrait NAME"
};

// "edit": something was typed or chosen. "rows": rows or columns came or went. "files": an upload did.
export const events = new EventTarget();
export const on = (kind, listener) => events.addEventListener(kind, listener);

export const isFilled = (row) => Object.values(row).some((text) => text.trim());
export const partyFile = () => ({ characters: state.rows.filter(isFilled) });
export const portraitKey = (name) => `portrait ${name}`;

function warnIfUnkept(error) {
  if (!(error instanceof storage.StorageError)) throw error;
  notify("This browser can’t keep your changes. Use Save party before you close the page.");
}

export function changed(...kinds) {
  const { options, columns, game, isSample } = state;
  try {
    storage.write("party", partyFile());
    const unticked = partyFile().characters.flatMap((row, index) => (state.unticked.has(row) ? [index] : []));
    storage.write("settings", { options, columns, game, isSample, unticked });
  } catch (error) {
    warnIfUnkept(error);
  }
  for (const kind of [...kinds, "edit"]) events.dispatchEvent(new Event(kind));
}

// Whether there was a party to restore.
export async function restore() {
  const party = storage.read("party");
  const { options = {}, columns = [], game = state.game, isSample = false, unticked = [] } = storage.read("settings") ?? {};
  Object.assign(state, { columns, game, isSample, options: { ...state.options, ...options } });
  state.rows = party?.characters ?? [];
  state.unticked = new WeakSet(state.rows.filter((_, index) => unticked.includes(index)));
  state.history = [];
  state.files = await storage.readFiles();
  return party !== null;
}

export function setCell(row, heading, text) {
  if (text) row[heading] = text;
  else delete row[heading];
  state.isSample = false;
}

export async function setFile(key, file) {
  // A copy, since a browser refuses to send a file that has changed on disk since it was chosen.
  if (file) state.files.set(key, new File([await file.arrayBuffer()], file.name));
  else state.files.delete(key);
  changed("files");
  await storage.writeFile(key, file).catch(warnIfUnkept);
}

// Does something to the party that can be taken back, and says so. `actions` are further offers.
export function undoable(said, act, takeBack, actions = []) {
  act();
  state.history.push(takeBack);
  notify(said, ["Undo", undo], ...actions);
  changed("rows");
}

export function undo() {
  state.history.pop()?.();
  notify("Undone.");
  changed("rows");
}

// A party that is replaced is kept, and can be had back even after a reload.
function swapIn({ characters, isSample = false, game = state.game }) {
  const before = { characters: state.rows, isSample: state.isSample, game: state.game };
  const coming = new Set(characters);
  try {
    if (!state.isSample && state.rows.some((row) => isFilled(row) && !coming.has(row))) storage.write("earlier", before);
  } catch (error) {
    warnIfUnkept(error);
  }
  Object.assign(state, { rows: characters, isSample, game });
}

export function replaceRows(rows, said, { isSample, game, actions } = {}) {
  const before = { characters: state.rows, isSample: state.isSample, game: state.game };
  undoable(said, () => swapIn({ characters: rows, isSample, game }), () => swapIn(before), actions);
}

export const earlierParty = () => storage.read("earlier");

export function deleteRow(row) {
  const index = state.rows.indexOf(row);
  const takeOut = () => Object.assign(state, { rows: state.rows.toSpliced(index, 1), isSample: false });
  undoable(`Deleted ${row.name || "a row"}.`, takeOut, () => (state.rows = state.rows.toSpliced(index, 0, row)));
}
