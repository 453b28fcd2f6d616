// The real pages of each piece, and getting them out: printing and downloading.

import { byId, make, notify, paragraphs, pill, saveFile, showIfChanged } from "./dom.js";
import { heldFor } from "./held.js";
import { setOption } from "./options.js";
import { allSaved, on, path, state, sync } from "./party.js";
import { attempt, get, latestOnly, postForFile } from "./server.js";

const BLANKS_ON_A_SHEET = "9";
const MOST_WARNINGS = 4;
const PAUSE_IN_TYPING = 400; // milliseconds

let labels; // by piece
let piece;
let page = 0;
// After an edit, a large party's picture comes first. Its count of pages and its warnings follow at a pause.
let mayBePartial = false;
let pause;

const pixelsAcross = () => Math.round(byId("paper").clientWidth * devicePixelRatio * visualViewport.scale);
const ask = latestOnly(askForPreview, show, showFailure);

export function startPages({ pieces }) {
  labels = new Map(pieces);
  byId("pieces").replaceChildren(
    ...pieces.map(([name, label], index) => pill("piece", name, label, index === 0, () => choosePiece(name))),
  );
  [[piece]] = pieces;
  byId("earlier").addEventListener("click", () => turnTo(page - 1));
  byId("later").addEventListener("click", () => turnTo(page + 1));
  byId("print").addEventListener("click", ({ target }) => whileBusy(target, () => print({ piece })));
  byId("print-outdated").addEventListener("click", ({ target }) =>
    whileBusy(target, () => print({ piece: "cards", outdated: true })),
  );
  byId("download").addEventListener("click", ({ target }) => whileBusy(target, () => download(piece)));
  byId("kit").addEventListener("click", ({ target }) => whileBusy(target, () => download("kit")));
  byId("blanks").addEventListener("click", () => setOption("blank", BLANKS_ON_A_SHEET));
  on("switch", () => {
    page = 0;
    byId("page").hidden = true;
    showFrame({});
  });
  on("edit", () => (byId("paper").ariaBusy = "true"));
  on("saved", () => turnTo(page, !byId("page").hidden));
}

export function choosePiece(name) {
  piece = name;
  byId("pieces").querySelector(`[value=${name}]`).checked = true;
  byId("print").textContent = `Print ${labels.get(name).toLowerCase()}`;
  turnTo(0);
}

function turnTo(number, isAfterAnEdit = false) {
  clearTimeout(pause);
  mayBePartial = isAfterAnEdit;
  page = Math.max(0, number);
  byId("paper").ariaBusy = "true";
  ask();
}

async function askForPreview() {
  const party = state.id;
  const query = new URLSearchParams({ piece, page, width: pixelsAcross(), mayBePartial });
  return { ...(await get(path(`preview?${query}`))), party };
}

function show(answer) {
  if (answer.party !== state.id) return;
  if (answer.isPartial) {
    byId("page").src = answer.image;
    pause = setTimeout(() => turnTo(page), PAUSE_IN_TYPING);
    return;
  }
  if (answer.pages) {
    page = answer.page;
    if (answer.image) byId("page").src = answer.image;
    byId("page").alt = `${labels.get(piece)}, ${answer.noun.toLowerCase()} ${page + 1} of ${answer.pages}`;
  }
  showSheet(answer, "The pages will show here once there is a character to print.", false);
  const more = answer.warnings.length - MOST_WARNINGS;
  const warnings = [...answer.warnings.slice(0, MOST_WARNINGS), more > 0 && `And ${more} more like these.`];
  showIfChanged(byId("advice"), [...paragraphs([answer.advice]), ...paragraphs(warnings, { class: "warning" })]);
}

function showFailure(error) {
  showSheet({ pages: 0 }, error.message, true);
  showIfChanged(byId("advice"), paragraphs([error.message], { class: "unseen" }));
}

// A player's page is shown live, so that the GM can try its dice.
function showFrame({ frame, pages }) {
  if (byId("frame")?.dataset.digest === frame) return;
  byId("frame")?.remove(); // a new address for the old frame would add a step to the browser's history
  if (!frame) return;
  const title = `A player’s page, ${page + 1} of ${pages}`;
  const src = `/api/${path(`player-page?page=${page}`)}`;
  byId("paper").append(make("iframe", { id: "frame", title, src, "data-digest": frame }));
}

function showSheet({ pages, noun, frame }, otherwise, hasFailed) {
  showFrame({ frame, pages });
  byId("page").hidden = pages === 0 || Boolean(frame);
  byId("no-page").hidden = pages > 0;
  byId("no-page-reason").textContent = otherwise;
  byId("no-page").classList.toggle("failed", hasFailed);
  byId("blanks").hidden = hasFailed || piece !== "cards";
  byId("page-number").textContent = pages ? `${noun} ${page + 1} of ${pages}` : "No pages";
  byId("earlier").disabled = pages === 0 || page === 0;
  byId("later").disabled = page + 1 >= pages;
  byId("paper").ariaBusy = String(heldFor(state.id).length > 0);
}

async function whileBusy(button, act) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  notify("One moment…");
  try {
    await attempt(act);
  } finally {
    button.ariaBusy = null;
  }
}

async function fileOf(fields) {
  const route = path("download");
  await allSaved();
  const made = await postForFile(route, fields);
  sync(); // its cards are no longer out of date
  return made;
}

async function download(name) {
  const { file, warnings } = await fileOf({ piece: name });
  saveFile(file);
  notify([`Downloaded ${file.name}`, ...warnings]);
}

async function print(fields) {
  // A browser lets a tab open only straight after a click.
  const tab = navigator.pdfViewerEnabled ? window.open() : null;
  try {
    const { file, warnings } = await fileOf({ ...fields, asPdf: true });
    if (tab) tab.location = URL.createObjectURL(file);
    else saveFile(file);
    notify([
      `${tab ? "The PDF is in a new tab" : `Open ${file.name}`}: print it from there, at actual size`,
      ...warnings,
    ]);
  } catch (error) {
    tab?.close();
    throw error;
  }
}
