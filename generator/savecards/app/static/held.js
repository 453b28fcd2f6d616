// Edits that savecards has not yet saved. The browser holds them, so that they outlast a stopped server and a closed tab.

const PREFIX = "savecards.held.";

let held = []; // each has its party, its edit and its key in storage, oldest first
let count = 0;

export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
export const heldFor = (party) => held.filter((one) => one.party === party).map((one) => one.edit);
export const partiesHeld = () => new Set(held.map((one) => one.party));
export const areAllStored = () => held.every((one) => one.isStored);

// Storage may be full or turned off. Whether this worked.
export function inStorage(act) {
  try {
    act(localStorage);
    return true;
  } catch {
    return false;
  }
}

export function hold(party, change) {
  const edit = { ...change, id: newId() };
  const key = `${PREFIX}${Date.now()}.${String(count++).padStart(8, "0")}.${edit.id}`;
  const isStored = inStorage((storage) => storage.setItem(key, JSON.stringify({ party, edit })));
  held.push({ party, edit, key, isStored });
}

export function release(edits) {
  for (const { edit, key } of held) if (edits.includes(edit)) inStorage((storage) => storage.removeItem(key));
  held = held.filter((one) => !edits.includes(one.edit));
}

// Those of a tab that was closed. If it is still open both send them, and savecards makes each only once.
export function takeUpHeld() {
  inStorage((storage) => {
    const keys = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
    held = keys.sort().map((key) => ({ ...JSON.parse(storage.getItem(key)), key, isStored: true }));
  });
}
