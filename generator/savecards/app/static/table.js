// The party's rows: cells to type in, with each target, fault and note that savecards gives back.
// Columns that don't fit across go on further lines of each row, with their labels. On a phone that is all but the name.

import { button, byId, closeNotice, counted, linkButton, make, notify, paragraphs } from "./dom.js";
import { heldFor, newId } from "./held.js";
import { choosePortrait } from "./arrivals.js";
import { showRowMenu } from "./menus.js";
import { allSaved, edit, on, path, setCells, state } from "./party.js";
import { attempt, get, latestOnly } from "./server.js";

const ROWS_IN_VIEW = 100;
// In rem. app.css gives each shape the same.
const WIDTHS = { name: 7, word: 5.5, number: 2.7, score: 3.4, list: 7.5 };
const CONTROLS_WIDTH = 4.2;
const PHONE_WIDTH = 34;
const NO_REVIEW = { targets: {}, problems: [], notes: [], label: "", outdated: "" };

export let review = { rows: {}, columns: [], classes: {} };
export let columns = [];
let views = new Map(); // a row's id -> its elements
let drawnAs = "";
let firstRow = 0;
let typing = ""; // names the present run of keystrokes in one cell

export function startTable() {
  byId("add").addEventListener("click", addRow);
  byId("party").addEventListener("keydown", moveBetweenRows);
  byId("party").addEventListener("paste", pasteAcross);
  byId("party").addEventListener("focusin", ({ relatedTarget }) => (relatedTarget || !typing) && (typing = newId()));
  byId("earlier-rows").addEventListener("click", () => showFrom(firstRow - ROWS_IN_VIEW));
  byId("later-rows").addEventListener("click", () => showFrom(firstRow + ROWS_IN_VIEW));
  window.addEventListener("resize", show);
  on("switch", () => {
    review = { rows: {}, columns: [], classes: {} };
    firstRow = 0;
  });
  on("change", show);
  on("stuck", show);
  on(
    "saved",
    latestOnly(askForReview, showReview, () => showReview({ ...review, rows: {}, party: state.id })),
  );
}

async function askForReview() {
  const [party, revision] = [state.id, state.view?.revision];
  return { ...(await get(path("review"))), party, revision };
}

// With savecards away, the last one has to do.
export async function latestReview() {
  await attempt(
    async () => {
      if (heldFor(state.id).length) await allSaved();
      if (review.revision !== state.view?.revision) showReview(await askForReview());
    },
    () => {},
  );
  return review;
}

function showReview(answer) {
  if (answer.party !== state.id) return;
  review = answer;
  const classes = new Set(Object.values(review.classes).flat().sort());
  if (byId("classes").children.length !== classes.size) {
    byId("classes").replaceChildren(...[...classes].map((value) => make("option", { value })));
  }
  show();
}

function showFrom(index) {
  firstRow = index - (index % ROWS_IN_VIEW);
  show();
}

function addRow() {
  const party = [...state.rows.values()].at(-1)?.party;
  const id = newId();
  setCells(id, party ? { party } : {}, newId());
  showFrom(state.rows.size - 1);
  views.get(id).inputs.name.focus();
}

export const whoIs = (id) =>
  state.rows.get(id).name || review.rows[id]?.label || `row ${[...state.rows.keys()].indexOf(id) + 1}`;

function columnsAcross() {
  let room = byId("party").clientWidth / parseFloat(getComputedStyle(document.documentElement).fontSize);
  if (room < PHONE_WIDTH) return 1;
  room -= CONTROLS_WIDTH;
  return columns.filter(({ shape }) => (room -= WIDTHS[shape]) >= 0).length;
}

function show() {
  const byName = new Map([...(state.view?.columns ?? []), ...review.columns].map((column) => [column.name, column]));
  columns = [...byName.values()].sort((one, other) => one.order - other.order);
  if (firstRow >= state.rows.size) firstRow = Math.max(0, Math.ceil(state.rows.size / ROWS_IN_VIEW) - 1) * ROWS_IN_VIEW;
  const ids = [...state.rows.keys()].slice(firstRow, firstRow + ROWS_IN_VIEW);
  const across = columnsAcross();
  const layout = JSON.stringify([state.id, columns.map(({ name }) => name), across, ids]);
  if (layout !== drawnAs) draw(ids, across);
  drawnAs = layout;

  // A target that can't be worked out again must not stay beside a new score.
  const unsaved = new Set(byId("unsaved").hidden ? [] : heldFor(state.id).map(({ row }) => row));
  for (const id of ids) fill(id, (!unsaved.has(id) && review.rows[id]) || NO_REVIEW);
  byId("tick-all").checked = ![...state.rows.keys()].some((id) => state.unticked.has(id));
  byId("party").classList.toggle("empty", ids.length === 0);
  byId("no-rows").hidden = ids.length > 0;
  showPager(ids.length);
  showOutdated();
}

function showPager(count) {
  byId("row-pager").hidden = state.rows.size <= ROWS_IN_VIEW;
  byId("row-numbers").textContent = `${firstRow + 1}–${firstRow + count} of ${state.rows.size.toLocaleString("en")}`;
  byId("earlier-rows").disabled = firstRow === 0;
  byId("later-rows").disabled = firstRow + count >= state.rows.size;
}

function showOutdated() {
  const count = Object.values(review.rows).filter((row) => row.outdated).length;
  byId("outdated").hidden = count === 0;
  byId("outdated").firstChild.textContent =
    `${counted(count, "card")} ${count === 1 ? "is" : "are"} new or out of date.`;
  byId("print-outdated").textContent = count === 1 ? "Print that card" : "Print those cards";
}

function draw(ids, across) {
  const focused = document.activeElement;
  const [id, name] = [focused.closest(".row")?.dataset.id, focused.dataset.control];
  views = new Map(ids.map((one) => [one, drawRow(one, across)]));
  byId("party").classList.toggle("forms", across === 1);
  byId("party").replaceChildren(drawHeadings(across), ...[...views.values()].map(({ element }) => element));
  const again = [...(views.get(id)?.element.querySelectorAll("[data-control]") ?? [])].find(
    (one) => one.dataset.control === name,
  );
  again?.focus();
  if (again?.type === "text") {
    again.value = state.rows.get(id)[again.parentElement.dataset.column] ?? "";
    again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

function drawHeadings(across) {
  const onchange = ({ target }) => edit({ kind: "tick", isTicked: target.checked });
  const tick = make("input", {
    type: "checkbox",
    id: "tick-all",
    title: "Print everyone",
    "aria-label": "Print everyone",
    onchange,
  });
  const labels = columns
    .slice(0, across)
    .map(({ label, hint, shape }) => make("span", { class: `cell ${shape}`, title: hint }, label));
  const line = across === 1 ? [make("span", { class: "cell name" }, "Those ticked are printed")] : labels;
  return make(
    "div",
    { class: "headings" },
    make("span", { class: "tick" }, tick),
    make("div", { class: "line", "aria-hidden": "true" }, ...line),
  );
}

function drawRow(id, across) {
  const view = {
    inputs: {},
    targets: {},
    told: "",
    said: make("div", { class: "said", id: `said-${id}`, hidden: true }),
  };
  const onchange = ({ target }) => edit({ kind: "tick", row: id, isTicked: target.checked });
  view.tick = make("input", { type: "checkbox", "data-control": "tick", onchange });
  view.menu = button("⋯", () => showRowMenu(id), {
    class: "row-menu",
    "data-control": "menu",
    title: "Level up, mark a death, move or delete",
  });
  const cells = columns.map((column, number) => drawCell(id, column, view, `target-${id}-${number}`));
  view.element = make(
    "div",
    { class: "row", role: "group", "data-id": id },
    make("label", { class: "tick" }, view.tick),
    make("div", { class: "line" }, ...cells.slice(0, across)),
    make("div", { class: "more", hidden: across >= cells.length }, ...cells.slice(across)),
    view.menu,
    view.said,
  );
  return view;
}

function drawCell(id, { name, label, shape }, view, targetId) {
  const attributes = { class: `cell ${shape}`, "data-column": name };
  const title = make("span", { class: "label" }, label);
  if (name === "portrait") {
    view.portrait = linkButton("", () => choosePortrait(id), { "data-control": "portrait" });
    return make("span", attributes, title, view.portrait);
  }
  view.targets[name] = make("span", { class: "target", id: targetId });
  view.inputs[name] = make("input", {
    type: "text",
    list: name === "class" && "classes",
    autocomplete: "off",
    spellcheck: "false",
    "data-control": `cell ${name}`,
    "aria-describedby": `${targetId} ${view.said.id}`,
    oninput: ({ target }) => {
      closeNotice();
      setCells(id, { [name]: target.value }, `${typing} ${id} ${name}`);
    },
  });
  return make("label", attributes, title, view.inputs[name], view.targets[name]);
}

function fill(id, own) {
  const [view, row] = [views.get(id), state.rows.get(id)];
  view.tick.checked = !state.unticked.has(id);
  const told = JSON.stringify([row, own]);
  if (view.told === told) return;
  view.told = told;
  const who = whoIs(id);
  view.element.ariaLabel = who;
  view.element.classList.toggle("gone", Boolean(own.isGone));
  view.tick.ariaLabel = `Print ${who}`;
  view.menu.ariaLabel = `Menu of ${who}`;
  for (const { name, label } of columns.filter((column) => column.name in view.inputs)) {
    const [input, text] = [view.inputs[name], Object.hasOwn(row, name) ? row[name] : ""];
    if (input.value !== text) input.value = text;
    input.title = text.length > 12 ? text : "";
    input.ariaLabel = `${label} of ${who}`;
    input.ariaInvalid = own.problems.some(({ heading }) => heading === name) ? "true" : null;
    view.targets[name].textContent = Object.hasOwn(own.targets, name) ? own.targets[name] : "";
  }
  if (view.portrait) {
    view.portrait.textContent = row.portrait?.split("/").at(-1) || "Choose…";
    view.portrait.ariaLabel = `${view.portrait.textContent}, the portrait of ${who}`;
  }
  view.inputs.name.placeholder = own.label; // an unnamed character has a number
  showSaid(id, view, own);
}

function showSaid(id, view, { problems, notes, outdated }) {
  // Left alone while it says the same, so that a button is not swapped under a click.
  if (view.saidAs === JSON.stringify([problems[0], notes, outdated])) return;
  view.saidAs = JSON.stringify([problems[0], notes, outdated]);
  const card = outdated && (outdated === "new" ? "Not printed yet." : `The card is out of date: ${outdated}.`);
  // One fault at a time: a new row lacks everything, and all its cells are marked.
  const faults = problems.slice(0, 1).map((problem) => problemLine(id, problem));
  view.said.replaceChildren(...faults, ...paragraphs(notes), ...paragraphs([card], { class: "stale" }));
  view.said.hidden = view.said.children.length === 0;
}

function problemLine(id, { heading, message, isQuestion, answers }) {
  const give = (cells) => () => {
    setCells(id, cells);
    const { inputs } = views.get(id);
    (inputs[heading] ?? inputs.name).focus();
  };
  const buttons = answers.map(({ label, cells }) => button(label, give(cells)));
  return make("p", { class: isQuestion ? "question" : "wrong" }, make("span", {}, message), ...buttons);
}

// A line of a spreadsheet's cells fills the row, from the cell that it is pasted into.
function pasteAcross(event) {
  const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
  if (event.target.type !== "text" || !text.includes("\t") || text.includes("\n")) return;
  event.preventDefault();
  event.stopPropagation();
  const start = columns.findIndex(({ name }) => name === event.target.parentElement.dataset.column);
  const [names, cells] = [columns.slice(start).map(({ name }) => name), text.split("\t")];
  if (cells.length > names.length)
    return notify(`That is ${cells.length} cells, and there is room for ${names.length}.`);
  setCells(
    event.target.closest(".row").dataset.id,
    Object.fromEntries(cells.map((one, index) => [names[index], one.trim()])),
  );
}

function moveBetweenRows(event) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  const name = event.target.parentElement.dataset.column;
  // In the class's cell, the arrows belong to its list of suggestions.
  if (!step || event.target.type !== "text" || event.isComposing || (name === "class" && event.key !== "Enter")) return;
  const ids = [...views.keys()];
  const next = views.get(ids[ids.indexOf(event.target.closest(".row").dataset.id) + step])?.inputs[name];
  next?.select();
  next?.focus();
  event.preventDefault();
}
