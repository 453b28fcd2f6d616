// Bringing things in: party files, pasted text, portraits, the logo and house rules.

import { byId, chooseFiles, linkButton, make, notify, paragraphs } from "./dom.js";
import { form, post, Refusal } from "./server.js";
import { changed, isFilled, on, portraitKey, replaceRows, setCell, setFile, state } from "./state.js";

const SINGLE_FILES = { logo: ["Logo", ".png,.jpg,.jpeg,.svg"], rules: ["House rules", ".toml"] };
const isPicture = (file) => /\.(png|jpe?g)$/i.test(file.name);
const isRules = (file) => /\.toml$/i.test(file.name);
let largestUpload;

export function startUploads(choices) {
  largestUpload = choices.largestUpload;
  byId("choose").addEventListener("click", () => chooseFiles({ multiple: true }, bringIn));
  byId("open-paste").addEventListener("click", () => byId("paste").showModal());
  byId("close-paste").addEventListener("click", () => byId("paste").close());
  byId("read-paste").addEventListener("click", async () => {
    byId("paste").close();
    if (await bringInText(byId("pasted").value)) byId("pasted").value = "";
  });
  document.addEventListener("paste", onPaste);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    bringIn([...event.dataTransfer.files]);
  });
  on("files", drawSingleFiles);
}

// One line that is pasted into a cell is that cell's. Anything else is characters.
function onPaste(event) {
  const text = event.clipboardData.getData("text");
  const isForItsField = event.target.matches("textarea") || (event.target.matches("[type=text]") && !/[\n\t]/.test(text.trim()));
  if (isForItsField) return;
  event.preventDefault();
  if (text.trim()) bringInText(text);
  else bringIn([...event.clipboardData.files]);
}

const bringInText = (text) => bringIn([new File([text], "Pasted text")]);

export const showProblems = (lines) => byId("problems").replaceChildren(...paragraphs(lines));

// Whether it worked. If not, the page says why.
async function attempt(files, act) {
  showProblems([]);
  document.body.style.cursor = "progress";
  try {
    const large = files.find((file) => file.size > largestUpload);
    if (large) throw new Refusal([`${large.name} is over the limit of ${largestUpload / 2 ** 20} MB a file.`]);
    await act();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showProblems(error.problems);
    byId("problems").scrollIntoView({ block: "center" });
    return false;
  } finally {
    document.body.style.cursor = "";
  }
}

async function unzipped(file) {
  if (!/\.zip$/i.test(file.name)) return [file];
  const body = new FormData();
  body.set("zip", file);
  const { files } = await post("unzip", body);
  return files.map(([name, base64]) => new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
}

function bringIn(given) {
  return attempt(given, async () => {
    const files = (await Promise.all(given.map(unzipped))).flat();
    for (const file of files.filter(isRules)) await keep("rules", "rules", file);
    const parties = files.filter((file) => !isPicture(file) && !isRules(file));
    if (parties.length) {
      const body = form({ rows: [] });
      for (const file of parties) body.append("files", file);
      takeIn(await post("bring-in", body));
    }
    for (const file of files.filter(isPicture)) await keepNamedPicture(file);
  });
}

// New characters join the party, unless that is only the sample.
export function takeIn({ rows, account, problems }, { replaces = state.isSample } = {}) {
  byId("account").replaceChildren(...paragraphs(account));
  showProblems(problems.length ? ["Not brought in:", ...problems] : []);
  if (!rows.length) return;
  const kept = replaces ? [] : state.rows.filter(isFilled);
  const count = rows.length === 1 ? "1 character" : `${rows.length} characters`;
  const namesakes = kept.filter((old) => old.name && rows.some((row) => row.name === old.name));
  const dropNamesakes = () => replaceRows(state.rows.filter((row) => !namesakes.includes(row)), "Replaced.");
  const actions = [];
  if (namesakes.length) actions.push(["Replace the earlier", dropNamesakes]);
  if (kept.length) actions.push(["Keep only these", () => replaceRows(rows, `Kept ${count}.`)]);
  const again = namesakes.length ? ` Already here: ${namesakes.slice(0, 3).map((row) => row.name).join(", ")}${namesakes.length > 3 ? "…" : "."}` : "";
  replaceRows([...kept, ...rows], `Added ${count}.${again}`, { actions });
}

async function keep(kind, key, file) {
  const body = new FormData();
  body.set(kind, file);
  await post("check-upload", body);
  await setFile(key, file);
}

// A saved party names its portraits, and calls its logo "logo".
async function keepNamedPicture(file) {
  const names = new Set(state.rows.map((row) => row.portrait).filter((name) => name?.split(/[\\/]/).pop() === file.name));
  for (const name of names) await keep("portrait", portraitKey(name), file);
  if (names.size) return;
  if (/^logo\./i.test(file.name)) await keep("logo", "logo", file);
  else throw new Refusal([`${file.name} is a picture. For a portrait, add the Portrait column. The logo is under “More options”.`]);
}

export function choosePortrait(row) {
  chooseFiles({ accept: ".png,.jpg,.jpeg" }, ([file]) =>
    attempt([file], async () => {
      // Two different pictures may share a name.
      let name = file.name;
      for (let copy = 2; state.files.has(portraitKey(name)); copy++) name = `${copy}-${file.name}`;
      await keep("portrait", portraitKey(name), file);
      setCell(row, "portrait", name);
      changed("rows");
    }),
  );
}

function drawSingleFiles() {
  const lines = Object.entries(SINGLE_FILES).map(([key, [label, accept]]) => {
    const file = state.files.get(key);
    const choose = () => chooseFiles({ accept }, ([chosen]) => attempt([chosen], () => keep(key, key, chosen)));
    const remove = () => {
      setFile(key, null);
      notify(`Removed ${file.name}.`, ["Undo", () => setFile(key, file)]);
    };
    const button = make("button", { type: "button", onclick: choose }, `Choose ${label.toLowerCase()}…`);
    const chosen = file ? [make("small", {}, file.name), linkButton(`Remove ${label.toLowerCase()}`, remove)] : [];
    const starter = key === "rules" && !file ? [make("a", { href: "/house.toml" }, "Get a starter to edit")] : [];
    return make("div", { class: "option" }, make("span", { class: "name" }, label), button, ...chosen, ...starter);
  });
  byId("uploads").replaceChildren(...lines);
}
