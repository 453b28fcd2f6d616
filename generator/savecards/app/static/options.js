// The options, drawn from the list that savecards gives.

import { byId, make, pill } from "./dom.js";
import { changed, state } from "./state.js";

const OWN_SIZE = "own";

export function drawOptions(options) {
  byId("usual-options").replaceChildren(...options.filter((option) => !option.is_folded).map(draw));
  byId("folded-options").replaceChildren(...options.filter((option) => option.is_folded).map(draw));
}

const draw = (option) => (option.choices.length ? drawChoice(option) : drawTyped(option));

function set(name, value) {
  state.options[name] = value;
  changed();
}

function textBox(name, attributes) {
  const oninput = ({ target }) => set(name, target.value);
  return make("input", { type: "text", value: state.options[name], autocomplete: "off", oninput, ...attributes });
}

function drawTyped({ name, label, hint }) {
  return make("label", { class: "option" }, make("span", { class: "name" }, label), textBox(name), make("small", {}, hint));
}

function drawChoice({ name, label, choices, more }) {
  const has = (pairs) => pairs.some(([value]) => value === state.options[name]);
  const isOwn = more.length > 0 && !has(choices) && !has(more);
  const own = textBox(name, { hidden: !isOwn, placeholder: "63x88mm", "aria-label": `${label}: width x height` });
  const select = make(
    "select",
    { "aria-label": `${label}: more`, hidden: more.length === 0, class: !has(choices) && "chosen" },
    make("option", { value: "", disabled: true, selected: has(choices) }, "More…"),
    ...more.map(([value, text]) => make("option", { value, selected: value === state.options[name] }, text)),
    make("option", { value: OWN_SIZE, selected: isOwn }, "My own size…"),
  );
  const pills = choices.map(([value, text]) =>
    pill(name, value, text, value === state.options[name], () => {
      select.value = "";
      select.className = "";
      own.hidden = true;
      set(name, value);
    }),
  );
  select.addEventListener("change", () => {
    for (const one of pills) one.firstChild.checked = false;
    select.className = "chosen";
    own.hidden = select.value !== OWN_SIZE;
    own.value = "";
    if (own.hidden) set(name, select.value);
    else own.focus();
  });
  const title = make("span", { class: "name", id: `${name}-label` }, label);
  return make("div", { class: "option", role: "group", "aria-labelledby": title.id }, title, ...pills, select, own);
}
