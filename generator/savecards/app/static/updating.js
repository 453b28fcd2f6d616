// Showing what a newer file would change, by character, before any of it is done.

import { byId, counted, make, menu, paragraphs, showDialog } from "./dom.js";
import { newId } from "./held.js";
import { edit, state } from "./party.js";

export function offerUpdates({ updates, source, said }, asNewParty) {
  const ticks = new Map(); // a change, or a new row -> its box
  const isChosen = (one) => ticks.get(one)?.checked ?? true;
  const apply = (some) => edit({ kind: "update", source, rows: some.map((update) => asEdit(update, isChosen)) });
  const known = updates.filter(({ is_new }) => !is_new);
  if (!known.length) {
    if (said.length) byId("account").prepend(...paragraphs(said.map((line) => `${line}.`)));
    return apply(updates);
  }

  const option = (one, isTicked, ...words) => {
    ticks.set(one, make("input", { type: "checkbox", checked: isTicked }));
    return make("label", {}, ticks.get(one), make("span", {}, ...words));
  };
  const changeLine = (change) => {
    const [was, text] = [change.was, change.text].map((one) => one || "nothing");
    const why = change.is_advised ? "" : make("small", {}, " Yours is kept unless you tick this.");
    return option(
      change,
      change.is_advised,
      `${change.label}: `,
      make("del", {}, was),
      " → ",
      make("ins", {}, text),
      why,
    );
  };
  const sections = updates
    .filter(({ is_new, changes }) => is_new || changes.length)
    .map((update) => {
      const lines = update.is_new ? [option(update, true, "New: add to the party")] : update.changes.map(changeLine);
      return make("fieldset", {}, make("legend", {}, update.who), ...lines);
    });
  const same = known.filter(({ changes }) => !changes.length).length;
  const absent = state.rows.size - known.length;
  const summary = [
    sections.length
      ? "Whatever the file doesn’t have is kept, such as secrets and portraits."
      : "The file has nothing new.",
    same > 0 && `No change to ${counted(same, "character")}.`,
    absent > 0 && `${counted(absent, "character")} not in the file will stay.`,
  ];
  const allAsNew = () => apply(updates.map((update) => ({ ...update, row: newId(), is_new: true })));
  showDialog(
    `Update from ${source}`,
    make("p", {}, summary.filter(Boolean).join(" ")),
    make("div", { class: "updates" }, ...sections),
    menu(
      [
        ["Update the party", () => apply(updates), { class: "filled", autofocus: true }],
        ["Add them all as new", allAsNew],
        ["Make a new party of it", asNewParty],
      ],
      { class: "menu many" },
    ),
  );
}

function asEdit(update, isChosen) {
  const { row, given, is_new, changes } = update;
  if (is_new) return { row, given, cells: isChosen(update) ? given : {}, was: {} };
  const each = (side) => Object.fromEntries(changes.filter(isChosen).map((change) => [change.heading, change[side]]));
  return { row, given, cells: each("text"), was: each("was") };
}
