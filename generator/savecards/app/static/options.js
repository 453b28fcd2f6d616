// The options, drawn from the list that savecards gives.

import { chooseUpload } from "./arrivals.js";
import { button, byId, linkButton, make, pill } from "./dom.js";
import { heldFor } from "./held.js";
import { edit, on, state } from "./party.js";

const OWN_SIZE = "own";
const FILES = { logo: ["Logo", ".png,.jpg,.jpeg,.svg"], rules: ["From a file", ".toml"] };

export const importOptions = {}; // for the next files to come in

export const setOption = (name, ...texts) => edit({ kind: "option", name, texts });

export function startOptions(choices) {
  const setForImports = (name, text) => (importOptions[name] = text);
  const forImports = choices.importOptions.map((option) => draw(option, setForImports));
  for (const { show } of forImports) show([""]);
  byId("import-options").replaceChildren(...forImports.map(({ element }) => element));

  const controls = choices.options.map((option) => ({ option, ...draw(option, setOption) }));
  for (const { option, element } of controls)
    byId(option.is_folded ? "folded-options" : "usual-options").append(element);
  on("change", () => {
    byId("options").hidden = !state.view?.options;
    if (!state.view?.options) return;
    const waiting = heldFor(state.id).filter(({ kind }) => kind === "option");
    for (const { option, show } of controls)
      show(waiting.findLast(({ name }) => name === option.name)?.texts ?? state.view.options[option.name]);
    for (const name of Object.keys(FILES)) showFile(name, state.view.files[name]);
  });
}

// Gives its element, and a function that shows its texts.
const draw = (option, set) => (option.choices.length ? drawChoice(option, set) : drawTyped(option, set));

const textBox = (attributes) => make("input", { type: "text", autocomplete: "off", ...attributes });

function showUnlessTypedIn(box, text) {
  if (box !== document.activeElement) box.value = text;
}

function drawTyped({ name, label, hint, parts }, set) {
  const onchange = () => set(name, ...boxes.map((box) => box.value));
  const boxes = (parts.length ? parts : [""]).map((part) =>
    textBox({ onchange, "aria-label": `${label} ${part}`.trim() }),
  );
  const named = boxes.flatMap((box, index) => (parts.length ? [box, make("span", {}, parts[index])] : [box]));
  return {
    element: make(
      "div",
      { class: "option" },
      make("span", { class: "name" }, label),
      ...named,
      make("small", {}, hint),
    ),
    show: (texts) => boxes.forEach((box, index) => showUnlessTypedIn(box, texts[index])),
  };
}

function drawChoice({ name, label, choices, more }, set) {
  const own = textBox({
    placeholder: "63x88mm",
    "aria-label": `${label}: width x height`,
    onchange: () => set(name, own.value),
  });
  const pills = choices.map(([value, text]) => pill(name, value, text, false, () => set(name, value)));
  const onchange = () => {
    if (select.value !== OWN_SIZE) return set(name, select.value);
    own.hidden = false;
    own.focus();
  };
  const select = make(
    "select",
    { "aria-label": `${label}: more`, hidden: more.length === 0, onchange },
    make("option", { value: "", disabled: true }, "More…"),
    ...more.map(([value, text]) => make("option", { value }, text)),
    make("option", { value: OWN_SIZE }, "My own size…"),
  );
  const show = ([chosen]) => {
    if (own === document.activeElement) return;
    const [isUsual, isRarer] = [choices, more].map((pairs) => pairs.some(([value]) => value === chosen));
    for (const { firstChild: radio } of pills) radio.checked = radio.value === chosen;
    select.value = isUsual ? "" : isRarer ? chosen : OWN_SIZE;
    select.classList.toggle("chosen", !isUsual);
    own.hidden = isUsual || isRarer;
    own.value = own.hidden ? "" : chosen;
  };
  const title = make("span", { class: "name", id: `${name}-label` }, label);
  return {
    element: make("div", { class: "option", role: "group", "aria-labelledby": title.id }, title, ...pills, select, own),
    show,
  };
}

function showFile(name, file) {
  if (byId(name).dataset.file === file) return;
  byId(name).dataset.file = file;
  const [label, accept] = FILES[name];
  const noun = name === "rules" ? "house rules" : name;
  const chosen = file
    ? [make("small", {}, file), linkButton(`Remove ${noun}`, () => edit({ kind: "remove-file", name }))]
    : [];
  const starter = name === "rules" && !file ? [make("a", { href: "/house.toml" }, "Get a starter to edit")] : [];
  const choose = button(`Choose ${noun}…`, () => chooseUpload(name, accept));
  byId(name).replaceChildren(make("span", { class: "name" }, label), choose, ...chosen, ...starter);
}
