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
    storage.write("settings", { options, columns, game, isSample });
  } catch (error) {
    warnIfUnkept(error);
  }
  for (const kind of [...kinds, "edit"]) events.dispatchEvent(new Event(kind));
}

// Whether there was a party to restore.
export async function restore() {
  const party = storage.read("party");
  const { options = {}, columns = [], game = state.game, isSample = false } = storage.read("settings") ?? {};
  Object.assign(state, { columns, game, isSample, options: { ...state.options, ...options } });
  state.rows = party?.characters ?? [];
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

// The party that was there can be had back, even after a reload.
export function replaceRows(rows, said, { isSample = false, game = state.game, actions = [] } = {}) {
  const before = { characters: state.rows, isSample: state.isSample, game: state.game };
  try {
    if (!state.isSample && state.rows.some(isFilled)) storage.write("earlier", before);
  } catch (error) {
    warnIfUnkept(error);
  }
  Object.assign(state, { rows, isSample, game });
  notify(said, ["Undo", () => replaceRows(before.characters, "Undone.", before)], ...actions);
  changed("rows");
}

export const earlierParty = () => storage.read("earlier");

export function deleteRow(row) {
  const index = state.rows.indexOf(row);
  state.rows = state.rows.filter((other) => other !== row);
  state.isSample = false;
  const putBack = () => {
    state.rows = state.rows.toSpliced(index, 0, row);
    notify(`${row.name || "The row"} is back.`);
    changed("rows");
  };
  notify(`Deleted ${row.name || "a row"}.`, ["Undo", putBack]);
  changed("rows");
}
