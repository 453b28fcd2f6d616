// House rules as a form, whose fields savecards lists. The odds are shown beside it.

import { byId, make, pill } from "./dom.js";
import { heldFor } from "./held.js";
import { choosePiece } from "./pages.js";
import { edit, on, state } from "./party.js";
import { review } from "./table.js";

let variant = ""; // whose rules are in view
let drawnAs = "";

export function startHouseRules() {
  byId("house").addEventListener("toggle", () => {
    if (byId("house").open) choosePiece("odds");
    show();
  });
  on("switch", () => (variant = ""));
  on("change", show);
}

function show() {
  if (!byId("house").open || heldFor(state.id).length) return;
  const forms = state.view?.houseRules ?? [];
  const form = forms.find((one) => one.variant === (variant || review.variant)) ?? forms[0];
  const layout = JSON.stringify([state.id, form?.variant, form?.settings.map(({ path, choices }) => [path, choices])]);
  if (layout !== drawnAs) byId("house-form").replaceChildren(...(form ? draw(forms, form) : []));
  drawnAs = layout;
  byId("house-form")
    .querySelectorAll(".setting > :is(input, select)")
    .forEach((control, index) => {
      const { value, usual } = form.settings[index];
      if (control.type === "checkbox") control.checked = value === "true";
      else control.value = value;
      control.parentElement.classList.toggle("changed", value !== usual);
    });
}

function draw(forms, form) {
  const choose = (name) => () => {
    variant = name;
    show();
  };
  const games = forms.map((one) => pill("house-game", one.variant, one.title, one === form, choose(one.variant)));
  const isHazard = ({ path }) => path[1] === "hazards";
  return [
    make(
      "div",
      { class: "option", role: "group", "aria-label": "Rules of" },
      make("span", { class: "name" }, "Rules of"),
      ...games,
    ),
    make("div", { class: "settings" }, ...form.settings.filter((one) => !isHazard(one)).map(drawSetting)),
    make("h3", {}, "The save against each hazard"),
    make("div", { class: "settings hazards" }, ...form.settings.filter(isHazard).map(drawSetting)),
  ];
}

function drawSetting({ path, label, usual, choices }) {
  const onchange = ({ target }) =>
    edit({ kind: "house-rule", path, text: choices.length ? target.value : String(target.checked) });
  const options = choices.map((value) => make("option", { value }, value === usual ? `${value} (usual)` : value));
  const control = make(
    choices.length ? "select" : "input",
    { type: !choices.length && "checkbox", "aria-label": label, onchange },
    ...options,
  );
  return make("label", { class: "setting" }, make("span", {}, label), control);
}
