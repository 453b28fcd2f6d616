// The real pages of each piece, and getting them out: printing, downloading and saving the party.

import { byId, notify, paragraphs, pill, saveFile, showIfChanged } from "./dom.js";
import { form, latestOnly, post, postForFile, Refusal, Stopped } from "./server.js";
import { on, partyFile, state } from "./state.js";
import { asText } from "./storage.js";

let piece, pieceLabel;
let page = 0;

const pixelsAcross = () => Math.round(byId("paper").clientWidth * devicePixelRatio * visualViewport.scale);
const ask = latestOnly(() => post("preview", form({ piece, page, width: pixelsAcross(), withPictures: true })), show, showFailure);

export function startPages({ pieces }) {
  const pills = pieces.map(([name, label], index) => pill("piece", name, label, index === 0, () => choose(name, label)));
  byId("pieces").replaceChildren(...pills);
  [piece, pieceLabel] = pieces[0];
  byId("earlier").addEventListener("click", () => turnTo(page - 1));
  byId("later").addEventListener("click", () => turnTo(page + 1));
  byId("print").addEventListener("click", ({ target }) => whileBusy(target, print));
  byId("download").addEventListener("click", ({ target }) => whileBusy(target, () => download(piece)));
  byId("kit").addEventListener("click", ({ target }) => whileBusy(target, () => download("kit")));
  byId("save").addEventListener("click", ({ target }) => whileBusy(target, saveParty));
  on("edit", () => turnTo(page));
}

function choose(name, label) {
  [piece, pieceLabel] = [name, label];
  byId("print").textContent = `Print ${label.toLowerCase()}`;
  turnTo(0);
}

function turnTo(number) {
  page = Math.max(0, number);
  byId("paper").ariaBusy = "true";
  ask();
}

function show(answer) {
  if (answer.pages) {
    page = answer.page;
    byId("page").src = answer.image;
    byId("page").alt = `${pieceLabel}, page ${page + 1} of ${answer.pages}`;
  }
  showSheet(answer.pages, "The pages will show here once there is a character to print.", false);
  const shown = (answer.warnings ?? []).slice(0, 3);
  const more = answer.warnings?.length > 3 && `And ${answer.warnings.length - 3} more like these.`;
  const warnings = paragraphs([answer.leftOut, ...shown, more], { class: "warning" });
  showIfChanged(byId("advice"), [...paragraphs([answer.advice]), ...warnings]);
}

function showFailure(error) {
  showSheet(0, error.message, true);
  showIfChanged(byId("advice"), paragraphs([error.message], { class: "unseen" }));
}

function showSheet(pages, otherwise, hasFailed) {
  byId("page").hidden = pages === 0;
  byId("no-page").hidden = pages > 0;
  byId("no-page").textContent = otherwise;
  byId("no-page").classList.toggle("failed", hasFailed);
  byId("page-number").textContent = pages ? `Page ${page + 1} of ${pages}` : "No pages";
  byId("earlier").disabled = pages === 0 || page === 0;
  byId("later").disabled = page + 1 >= pages;
  byId("paper").ariaBusy = "false";
}

async function whileBusy(button, act) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  notify("One moment…");
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message);
  } finally {
    button.ariaBusy = null;
  }
}

const fileOf = (name, options) => postForFile("download", form({ piece: name, options, withPictures: true }));

async function download(name) {
  const { file, leftOut } = await fileOf(name);
  saveFile(file);
  notify(`Downloaded ${file.name}. ${leftOut}`);
}

async function print() {
  // A browser lets a tab open only straight after a click.
  const tab = navigator.pdfViewerEnabled ? window.open() : null;
  try {
    const { file, leftOut } = await fileOf(piece, { ...state.options, format: "pdf" });
    if (tab) tab.location = URL.createObjectURL(file);
    else saveFile(file);
    notify(`${tab ? "The PDF is in a new tab" : `Open ${file.name}`}: print it from there, at actual size. ${leftOut}`);
  } catch (error) {
    tab?.close();
    throw error;
  }
}

async function saveParty() {
  let file;
  try {
    ({ file } = await postForFile("save", form({ withPictures: true })));
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    file = new File([asText(partyFile())], "party.json");
  }
  saveFile(file);
  notify(`Saved ${file.name}. To open it again, drop it here.`);
}
