// The party's table: cells to type in, with each target, fault and note that savecards gives back.

import { byId, closeNotice, linkButton, make, notify, paragraphs } from "./dom.js";
import { form, latestOnly, post } from "./server.js";
import { changed, deleteRow, on, portraitKey, setCell, state, undoable } from "./state.js";
import { choosePortrait } from "./uploads.js";

const MOST_COLUMNS_IN_HALF = 10;

let choices;
let columns = [];
let needed = []; // columns that hold a target or a fault, though no row fills them
let views = new Map(); // row -> its elements

export function startTable(offered) {
  choices = offered;
  byId("classes").append(...choices.classes.map((name) => make("option", { value: name })));
  byId("add").addEventListener("click", addRow);
  byId("add-column").addEventListener("change", addColumn);
  byId("party").addEventListener("keydown", moveBetweenRows);
  byId("party").addEventListener("paste", pasteAcross);
  on("rows", () => {
    needed = [];
    draw();
  });
  on("files", draw);
  on("edit", latestOnly(() => post("check", form()), showReviews, showFailure));
}

function addRow() {
  const party = state.rows.at(-1)?.party;
  const row = party ? { party } : {};
  state.rows = [...state.rows, row];
  changed("rows");
  views.get(row).inputs.name.focus();
}

function addColumn({ target: { value } }) {
  state.columns.push(value);
  changed("rows");
  byId("party").querySelector(`td[data-column="${value}"] :is(input, button)`)?.focus();
}

function shownColumns() {
  const filled = new Set(state.rows.flatMap(Object.keys));
  const asked = new Set([...state.columns, ...needed]);
  const hasScores = Object.values(choices.gameColumns).flat().some((name) => filled.has(name));
  if (!hasScores && !filled.has("ref")) choices.gameColumns[state.game].forEach((name) => asked.add(name));
  const known = choices.columns.filter(
    ({ name, isAlwaysShown, isShownOnRequest }) => isAlwaysShown || asked.has(name) || (filled.has(name) && !isShownOnRequest),
  );
  const others = [...filled].filter((name) => !choices.columns.some((column) => column.name === name));
  return [...known, ...others.map((name) => ({ name, label: name }))];
}

function draw() {
  const focused = [...views].flatMap(([row, { inputs }]) =>
    Object.keys(inputs).filter((name) => inputs[name] === document.activeElement).map((name) => [row, name]),
  );
  const caret = document.activeElement.selectionStart;
  columns = shownColumns();
  views = new Map(state.rows.map((row, index) => [row, drawRow(row, index)]));
  const body = [...views.values()].flatMap(({ line, said }) => [line, said]);
  byId("party").replaceChildren(make("thead", {}, drawHeadings()), make("tbody", {}, ...body));
  document.body.classList.toggle("many-columns", columns.length > MOST_COLUMNS_IN_HALF);
  byId("no-rows").hidden = state.rows.length > 0;
  const spare = choices.columns.filter((column) => !columns.includes(column));
  byId("add-column").replaceChildren(
    make("option", { value: "" }, "+ Add a column"),
    ...spare.map(({ name, label, hint }) => make("option", { value: name, title: hint }, label)),
  );
  for (const [row, name] of focused) {
    views.get(row)?.inputs[name]?.focus();
    views.get(row)?.inputs[name]?.setSelectionRange(caret, caret);
  }
}

function drawHeadings() {
  const tickAll = () => {
    const areAllTicked = !state.rows.some((row) => state.unticked.has(row));
    state.unticked = new WeakSet(areAllTicked ? state.rows : []);
    changed("rows");
    byId("tick-all").focus();
  };
  return make(
    "tr",
    {},
    make("th", { scope: "col" }, linkButton("Print", tickAll, { id: "tick-all", title: "Tick or untick everyone" })),
    ...columns.map(({ label, hint }) => make("th", { scope: "col", title: hint }, label)),
    make("th", { scope: "col" }, make("span", { class: "unseen" }, "Delete")),
  );
}

function drawRow(row, index) {
  const who = row.name || `row ${index + 1}`;
  const view = { inputs: {}, targets: {}, told: "" };
  view.said = make("tr", { class: "said", id: `said-${index}`, hidden: true });
  const tick = ({ target }) => {
    if (target.checked) state.unticked.delete(row);
    else state.unticked.add(row);
    changed();
  };
  const remove = () => {
    deleteRow(row);
    byId("notice").querySelector("button").focus();
  };
  const isTicked = !state.unticked.has(row);
  view.line = make(
    "tr",
    {},
    make("td", {}, make("input", { type: "checkbox", checked: isTicked, "aria-label": `Print ${who}`, onchange: tick })),
    ...columns.map((column, number) =>
      make(
        "td",
        { "data-column": column.name, class: column.isNumber && "number" },
        ...(column.name === "portrait" ? portraitCell(row, who) : textCell(row, who, column, view, `target-${index}-${number}`)),
      ),
    ),
    make("td", {}, make("button", { type: "button", class: "delete", "aria-label": `Delete ${who}`, onclick: remove }, "×")),
  );
  return view;
}

function textCell(row, who, { name, label, isNumber }, view, targetId) {
  view.targets[name] = make("span", { class: "target", id: targetId });
  view.inputs[name] = make("input", {
    type: "text",
    value: row[name] ?? "",
    size: isNumber ? 2 : 12,
    list: name === "class" && "classes",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": `${label} of ${who}`,
    "aria-describedby": `${targetId} ${view.said.id}`,
    oninput: ({ target }) => {
      closeNotice();
      setCell(row, name, target.value);
      changed();
    },
  });
  return [view.inputs[name], view.targets[name]];
}

function portraitCell(row, who) {
  if (!state.files.has(portraitKey(row.portrait))) {
    return [linkButton("Choose…", () => choosePortrait(row), { "aria-label": `Choose a portrait for ${who}` })];
  }
  const name = row.portrait;
  const setTo = (text) => () => setCell(row, "portrait", text);
  const remove = () => undoable(`Removed the portrait of ${who}.`, setTo(""), setTo(name));
  return [linkButton(`${name} ×`, remove, { "aria-label": `${name} ×, remove the portrait of ${who}` })];
}

// A line of a spreadsheet's cells fills the row, from the cell that it is pasted into.
function pasteAcross(event) {
  const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
  const start = columns.findIndex(({ name }) => name === event.target.closest("td")?.dataset.column);
  if (start < 0 || event.target.type !== "text" || !text.includes("\t") || text.includes("\n")) return;
  event.preventDefault();
  event.stopPropagation();
  const row = state.rows.find((one) => views.get(one).line.contains(event.target));
  const [names, cells] = [columns.slice(start).map(({ name }) => name), text.split("\t")];
  if (cells.length > names.length) return notify(`That is ${cells.length} cells, and there is room for ${names.length}.`);
  const before = cells.map((_, index) => row[names[index]] ?? "");
  const fill = (texts) => () => texts.forEach((one, index) => setCell(row, names[index], one.trim()));
  undoable(`Filled ${cells.length} cells.`, fill(cells), fill(before));
}

function moveBetweenRows(event) {
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
  const name = event.target.closest("td")?.dataset.column;
  // In the class's cell, the arrows belong to its list of suggestions.
  if (!step || event.target.type !== "text" || event.isComposing || (name === "class" && event.key !== "Enter")) return;
  const index = state.rows.findIndex((row) => views.get(row).inputs[name] === event.target);
  views.get(state.rows[index + step])?.inputs[name].select();
  views.get(state.rows[index + step])?.inputs[name].focus();
  event.preventDefault();
}

function showReviews({ rows: reviews }) {
  const wanted = reviews.flatMap(({ targets, problems }) => [...Object.keys(targets), ...problems.map((one) => one.heading)]);
  const missing = wanted.filter((name) => name && !columns.some((column) => column.name === name));
  if (missing.length) {
    needed = [...new Set([...needed, ...missing])];
    draw();
  }
  state.rows.forEach((row, index) => showReview(row, reviews[index]));
}

function showReview(row, review) {
  const view = views.get(row);
  if (view.told === JSON.stringify(review)) return;
  view.told = JSON.stringify(review);
  for (const [name, input] of Object.entries(view.inputs)) {
    view.targets[name].textContent = review.targets[name] ?? "";
    input.ariaInvalid = review.problems.some(({ heading }) => heading === name) ? "true" : null;
  }
  view.inputs.name.placeholder = review.label; // an unnamed character has a number
  // One fault at a time: a new row lacks everything, and all its cells are marked.
  const lines = [...review.problems.slice(0, 1).map((problem) => problemLine(row, problem)), ...paragraphs(review.notes)];
  view.said.replaceChildren(make("td", { colspan: columns.length + 2 }, ...lines));
  view.said.hidden = lines.length === 0;
  view.said.classList.toggle("wrong", review.problems.length > 0);
}

function problemLine(row, { heading, message, answers }) {
  const give = (cells) => () => {
    for (const [name, text] of Object.entries(cells)) setCell(row, name, text);
    changed("rows");
    const { inputs } = views.get(row);
    (inputs[heading] ?? inputs.name).focus();
  };
  return make("p", {}, message, ...answers.flatMap(({ label, cells }) => [" ", linkButton(label, give(cells))]));
}

// A target that can't be worked out again must not stay beside a new score.
function showFailure() {
  for (const row of state.rows) showReview(row, { targets: {}, problems: [], notes: [], label: "" });
}
