// Starting the page.

import { byId, linkButton } from "./dom.js";
import { drawOptions } from "./options.js";
import { startPages } from "./pages.js";
import { get, hasStopped, post } from "./server.js";
import { changed, earlierParty, events, on, replaceRows, restore, state, undo } from "./state.js";
import { startTable } from "./table.js";
import { showProblems, startUploads, takeIn } from "./uploads.js";

const SECONDS_BETWEEN_GREETINGS = 3;

const choices = await get("choices");
const announce = (...kinds) => kinds.forEach((kind) => events.dispatchEvent(new Event(kind)));

function startAgain(rows, said, settings) {
  byId("account").replaceChildren();
  showProblems([]);
  replaceRows(rows, said, settings);
}

async function showSample(game) {
  const { rows } = await get(`sample/${game}`).catch(() => ({}));
  if (rows) startAgain(rows, "The sample is in the table.", { isSample: true, game });
}

function drawStarts() {
  const earlier = earlierParty();
  byId("starts").replaceChildren(
    ...choices.samples.map(([game, label]) => linkButton(`${label} sample`, () => showSample(game))),
    linkButton("Empty party", () => startAgain([], "The party is empty.")),
    ...(earlier ? [linkButton("Previous party", () => startAgain(earlier.characters, "The previous party is back.", earlier))] : []),
    ...(state.history.length ? [linkButton("Undo last change", undo)] : []),
  );
}

async function greet() {
  const hadStopped = hasStopped();
  await get("hello").catch(() => {});
  if (hadStopped !== hasStopped()) announce("edit");
}

// Another tab has changed the party. Without this, the next change here would write over it.
async function followOtherTab({ key }) {
  if (key !== "savecards.party" && key !== "savecards.settings") return;
  await restore();
  drawOptions(choices.options);
  announce("rows", "files", "edit");
}

state.options = Object.fromEntries(choices.options.map((option) => [option.name, option.default]));
const [hasParty, opening] = await Promise.all([restore(), post("take-opening")]);
if (!hasParty) Object.assign(state, await get(`sample/${state.game}`), { isSample: true });
startTable(choices);
startUploads(choices);
startPages(choices);
drawOptions(choices.options);
on("rows", drawStarts);
on("edit", () => (byId("sample-note").hidden = !state.isSample));
changed("rows", "files");
if (opening.rows) takeIn(opening, { replaces: true });
window.addEventListener("storage", followOtherTab);
setInterval(greet, SECONDS_BETWEEN_GREETINGS * 1000);
