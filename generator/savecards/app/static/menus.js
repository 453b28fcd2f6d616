// What can be done to a row or a column.

import { choosePortrait } from "./arrivals.js";
import { byId, make, menu, showDialog, textForm } from "./dom.js";
import { edit, setCells, state } from "./party.js";
import { columns, latestReview, whoIs } from "./table.js";

export function startMenus(everyColumn) {
  byId("add-column").addEventListener("click", () => showSpareColumns(everyColumn));
  byId("remove-column").addEventListener("click", () => {
    const removable = state.view.columns.filter((column) => column.canBeRemoved);
    showDialog(
      "Remove a column",
      make("p", {}, "Its cells go with it. Undo brings them back."),
      columnMenu(removable, "remove-column"),
    );
  });
  byId("sort").addEventListener("click", () =>
    showDialog("Sort by", make("p", {}, "Choose the same again to turn the order round."), columnMenu(columns, "sort")),
  );
}

function columnMenu(some, kind) {
  const items = some.map(({ name, label, hint }) => [label, () => edit({ kind, heading: name }), { title: hint }]);
  return menu(items, { class: "menu many" });
}

function showSpareColumns(everyColumn) {
  const spare = everyColumn.filter(({ name }) => !state.view.columns.some((column) => column.name === name));
  const own = textForm("Or your own:", "", "Add", (heading) => edit({ kind: "add-column", heading }));
  showDialog("Add a column", columnMenu(spare, "add-column"), own);
}

export async function showRowMenu(row) {
  const review = await latestReview();
  if (!state.rows.has(row)) return;
  const { isGone, canLevelUp, promotesIn } = review.rows[row] ?? {};
  const ids = [...state.rows.keys()];
  const hasPortrait = Boolean(state.rows.get(row).portrait);
  const mark = (status) => () => edit({ kind: "status", row, status });
  showDialog(
    whoIs(row),
    menu([
      canLevelUp && ["Level up", () => edit({ kind: "level-up", row })],
      promotesIn && ["Promote…", () => showClasses(row, review.classes[promotesIn])],
      !isGone && ["Mark as dead", mark("dead")],
      !isGone && ["Retire", mark("retired")],
      isGone && ["Bring back", mark("")],
      ["Choose a portrait…", () => choosePortrait(row)],
      hasPortrait && ["Remove the portrait", () => setCells(row, { portrait: "" })],
      ids[0] !== row && ["Move up", () => edit({ kind: "move", row, isUp: true })],
      ids.at(-1) !== row && ["Move down", () => edit({ kind: "move", row, isUp: false })],
      ["Delete", () => edit({ kind: "delete", row }), { class: "danger" }],
    ]),
  );
}

function showClasses(row, classes) {
  const items = classes.map((className) => [className, () => edit({ kind: "level-up", row, className })]);
  showDialog(`Promote ${whoIs(row)} to level 1`, menu(items, { class: "menu many" }));
}
