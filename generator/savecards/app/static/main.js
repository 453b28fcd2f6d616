// Starting the page.

import { showProblems, startArrivals } from "./arrivals.js";
import { byId, notify } from "./dom.js";
import { areAllStored, inStorage, takeUpHeld } from "./held.js";
import { startHouseRules } from "./house.js";
import { startMenus } from "./menus.js";
import { sendWhatWasKept } from "./migration.js";
import { startOptions } from "./options.js";
import { startPages } from "./pages.js";
import { LAST_OPEN, openParty, state, sync } from "./party.js";
import { attempt, get } from "./server.js";
import { openAnyParty, startShelf } from "./shelf.js";
import { startTable } from "./table.js";

const SECONDS_BETWEEN_LOOKS = 1.5; // for changes from another tab or program

async function start() {
  const choices = await get("choices");
  document.querySelector("main").hidden = false;
  takeUpHeld();
  startShelf(choices.games);
  startTable();
  startMenus(choices.columns);
  startArrivals(choices);
  startOptions(choices);
  startHouseRules();
  startPages(choices);

  let moved = null;
  let lastOpen = "";
  const problems = [];
  await attempt(
    async () => (moved = await sendWhatWasKept()),
    (lines) => problems.push(...lines),
  );
  inStorage((storage) => (lastOpen = storage.getItem(LAST_OPEN)));
  await openAnyParty(location.hash.slice(1), moved?.party, lastOpen);
  if (moved?.said.length) notify(moved.said);
  showProblems([...problems, ...(moved?.problems ?? [])]);

  setInterval(() => document.hidden || sync(), SECONDS_BETWEEN_LOOKS * 1000);
  document.addEventListener("visibilitychange", sync);
  window.addEventListener(
    "hashchange",
    () => state.shelf.parties.some(([id]) => `#${id}` === location.hash) && openParty(location.hash.slice(1)),
  );
  window.addEventListener("beforeunload", (event) => areAllStored() || event.preventDefault());
}

await attempt(start, (problems) => {
  byId("unsaved").textContent = problems.join(" ");
  byId("unsaved").hidden = false;
  document.querySelector("main").hidden = true;
  for (const button of document.querySelectorAll(".top button")) button.hidden = true;
});
