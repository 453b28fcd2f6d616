// The parties by name: switching, starting, renaming, copying, deleting and restoring. Also undo, and a party's damage.

import {
  button,
  byId,
  make,
  menu,
  notify,
  paragraphs,
  pill,
  saveFile,
  showDialog,
  showIfChanged,
  textForm,
} from "./dom.js";
import { heldFor } from "./held.js";
import { allSaved, edit, on, openParty, partyName, path, state, sync, takeStep } from "./party.js";
import { attempt, get, getFile, post } from "./server.js";

let games;

export function startShelf(offered) {
  games = offered;
  byId("parties").addEventListener("click", showParties);
  byId("this-party").addEventListener("click", showThisParty);
  byId("undo").addEventListener("click", () => takeStep("undo"));
  byId("redo").addEventListener("click", () => takeStep("redo"));
  document.addEventListener("keydown", undoByKey);
  on("change", show);
  on("stuck", show);
}

function show() {
  const { view } = state;
  const isSaving = heldFor(state.id).length > 0;
  byId("party-title").textContent = partyName() || "Your party";
  document.title = partyName() ? `${partyName()} · savecards` : "savecards";
  byId("saved").textContent = !view ? "" : !isSaving ? "Saved" : byId("unsaved").hidden ? "Saving…" : "Not saved yet";
  byId("this-party").hidden = !partyName();
  byId("sample-note").hidden = !view?.isSample;
  document.body.classList.toggle("no-party", !view);
  for (const kind of ["undo", "redo"]) {
    byId(kind).disabled = !view?.[kind] && !(kind === "undo" && isSaving);
    byId(kind).title = view?.[kind] ?? "";
  }
  const damage = view?.damage ?? state.failure;
  const advice =
    damage.length > 0 &&
    partyName() &&
    "Nothing has been lost. Mend that in the party’s folder, and this page will follow.";
  const afresh =
    view && !view.options ? [button("Start the options afresh", () => edit({ kind: "reset-options" }))] : [];
  showIfChanged(byId("damage"), [...paragraphs([...damage, advice]), ...afresh]);
}

// A box outside the table keeps the browser's own undo, since what is typed there is not yet a change.
function undoByKey(event) {
  const key = event.key?.toLowerCase();
  const isElsewhere = event.target.matches("[type=text], textarea") && !event.target.closest("#party");
  if (
    !(event.ctrlKey || event.metaKey) ||
    event.altKey ||
    !["z", "y"].includes(key) ||
    isElsewhere ||
    byId("dialog").open
  )
    return;
  event.preventDefault();
  takeStep(key === "y" || event.shiftKey ? "redo" : "undo");
}

const andOpen = (route, fields) => attempt(async () => openParty((await post(route, fields)).party));

function showParties() {
  const { parties, deleted, folder } = state.shelf;
  const own = parties.map(([id, name]) => [name, () => openParty(id), { "aria-current": id === state.id && "true" }]);
  const gamePills = games.map(([game, label], index) => pill("game", game, label, index === 0, () => {}));
  const start = (name, form) => andOpen("parties", { name, game: form.get("game") });
  const samples = games.map(([game, label]) => [
    `Try a ${label} sample`,
    () => andOpen("parties", { game, sample: true }),
  ]);
  const restorable = deleted.map(([id, name]) => [`Restore ${name}`, () => andOpen(`parties/${id}/restore`)]);
  showDialog(
    "Parties",
    menu(own),
    make("h3", {}, "A new party"),
    textForm("Name", "", "Start it", start, ...gamePills),
    menu(samples, { class: "menu many" }),
    ...(deleted.length ? [make("h3", {}, "Deleted"), menu(restorable)] : []),
    make("p", { class: "aside" }, `Each is a folder in ${folder}`),
  );
}

function showThisParty() {
  const saveZip = async () => saveFile((await getFile(path("export"))).file);
  const onceSaved = (act) => () => attempt(() => allSaved().then(act));
  showDialog(
    partyName(),
    textForm("Name", partyName(), "Rename", (name) => andOpen(path("rename"), { name })),
    menu([
      ["Make a copy", onceSaved(() => andOpen(path("copy")))],
      ["Download as a zip", onceSaved(saveZip)],
      ["Delete this party", () => attempt(deleteParty), { class: "danger" }],
    ]),
  );
}

async function deleteParty() {
  const [name, restore] = [partyName(), path("restore")];
  await sync();
  await post(path("delete"));
  await openAnyParty();
  notify(`Deleted ${name}. It can be restored under Parties.`, ["Restore", () => andOpen(restore)]);
}

// The first of `wanted` that exists, or else any, or else a new sample.
export async function openAnyParty(...wanted) {
  state.shelf = await get("parties");
  const ids = state.shelf.parties.map(([id]) => id);
  const id = wanted.find((one) => ids.includes(one)) ?? ids[0];
  await openParty(id ?? (await post("parties", { game: games[0][0], sample: true, ifNone: true })).party);
}
