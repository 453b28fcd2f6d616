// Bringing things in: party files and folders, pasted text, portraits, the logo and house rules.

import { button, byId, chooseFiles, closeDialog, make, notify, paragraphs, showDialog } from "./dom.js";
import { importOptions } from "./options.js";
import { allSaved, on, openParty, path, state, sync, tellDone } from "./party.js";
import { attempt, post, Refusal } from "./server.js";
import { offerUpdates } from "./updating.js";

const MOST_FILES = 3000;

let largestUpload;
let pasted = ""; // kept until it has been read

export function startArrivals(choices) {
  largestUpload = choices.largestUpload;
  byId("choose").addEventListener("click", () => chooseFiles({ multiple: true }, bringIn));
  byId("open-paste").addEventListener("click", askForText);
  document.addEventListener("paste", onPaste);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", onDrop);
  on("switch", () => ["account", "problems", "notice"].forEach((id) => byId(id).replaceChildren()));
}

function askForText() {
  const example = "Ann, Fighter 3: Str 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10";
  const oninput = ({ target }) => (pasted = target.value);
  const box = make(
    "textarea",
    { id: "pasted", rows: 12, "aria-labelledby": "dialog-title", spellcheck: "false", placeholder: example, oninput },
    pasted,
  );
  const read = async () => {
    closeDialog();
    if (await bringInText(pasted)) pasted = "";
  };
  showDialog("Paste characters or monsters", box, button("Read it", read, { class: "filled" }));
}

// One line that is pasted into a cell is that cell's. Anything else is characters.
function onPaste(event) {
  const text = event.clipboardData.getData("text");
  if (byId("dialog").open || (event.target.matches("[type=text]") && !/[\n\t]/.test(text.trim()))) return;
  event.preventDefault();
  if (text.trim()) bringInText(text);
  else if (event.clipboardData.files.length) bringIn([...event.clipboardData.files]);
}

async function onDrop(event) {
  document.body.classList.remove("dragging");
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  // These are gone once the event is over.
  const dropped = [...event.dataTransfer.items]
    .filter(({ kind }) => kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  try {
    for (const [entry, file] of dropped) {
      if (entry?.isDirectory) await gather(entry, files);
      else files.push(file);
    }
  } catch {
    return showProblems([`That folder can’t be read, or holds more than ${MOST_FILES.toLocaleString("en")} files.`]);
  }
  if (files.length) bringIn(files);
  else showProblems(["That folder is empty."]);
}

// Each of a folder's files, named by its path.
async function gather(folder, files) {
  const reader = folder.createReader();
  const nextEntries = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await nextEntries(); entries.length; entries = await nextEntries()) {
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) await gather(entry, files);
      else
        files.push(
          new File([await new Promise((resolve, reject) => entry.file(resolve, reject))], entry.fullPath.slice(1)),
        );
      if (files.length > MOST_FILES) throw new RangeError();
    }
  }
}

const bringInText = (text) => bringIn([new File([text], "Pasted text")]);
const overTheLimit = (file) => `${file.name} is over the limit of ${largestUpload / 2 ** 20} MB a file.`;

export function showProblems(lines) {
  byId("problems").replaceChildren(...paragraphs(lines));
  if (lines.length) byId("problems").scrollIntoView({ block: "center" });
}

async function whileReading(act) {
  showProblems([]);
  document.body.style.cursor = "progress";
  try {
    return await attempt(() => allSaved().then(act), showProblems);
  } finally {
    document.body.style.cursor = "";
  }
}

// Whether all of them came in.
async function bringIn(given, asNewParty = false) {
  const files = given.filter((file) => file.size <= largestUpload);
  const problems = given.filter((file) => !files.includes(file)).map(overTheLimit);
  const hasWorked = await whileReading(async () => {
    if (!files.length) throw new Refusal(problems);
    const before = state.id;
    const arrival = await post(path("bring-in"), { files, asNewParty, ...importOptions });
    await openParty(arrival.party);
    problems.push(...arrival.problems);
    byId("account").replaceChildren(...paragraphs(arrival.account));
    showProblems(problems.length ? ["Not brought in:", ...problems] : []);
    if (arrival.said.length) (arrival.party === before ? tellDone : notify)(arrival.said);
    if (arrival.updates.length) offerUpdates(arrival, () => bringIn(files, true));
  });
  return hasWorked && problems.length === 0;
}

export function chooseUpload(kind, accept, row = false) {
  const route = path("upload");
  chooseFiles({ accept }, ([file]) =>
    whileReading(async () => {
      if (file.size > largestUpload) throw new Refusal([overTheLimit(file)]);
      const { said } = await post(route, { kind, row, files: file });
      await sync();
      tellDone(said);
    }),
  );
}

export const choosePortrait = (row) => chooseUpload("portrait", ".png,.jpg,.jpeg", row);
