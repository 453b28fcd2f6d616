// The dice of a player's page. Every number and word comes from the page's own markup.

const dice = document.getElementById("dice");
const MOST_POINTS = 30;
let modifier = 0; // the GM's "save at −2"

const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const figure = (number) => (number < 0 ? signed(number) : String(number));
const filled = (phrase, blanks) => phrase.replace(/{(\w+)}/g, (_, name) => blanks[name]);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function rollDie(sides) {
  // The last, incomplete run of faces would favour the low ones, so a draw from it is thrown back.
  const limit = 2 ** 32 - (2 ** 32 % sides);
  const draw = new Uint32Array(1);
  do crypto.getRandomValues(draw);
  while (draw[0] >= limit);
  return 1 + (draw[0] % sides);
}

function adjustments({ save, hazard }) {
  const ticked = [...document.querySelectorAll("[data-amount] :checked")].map((box) => box.closest("li").dataset);
  const bonuses = ticked.filter(({ to }) => ["all", save, hazard].includes(to)).map(({ amount }) => Number(amount));
  return [...bonuses, modifier * Number(dice.dataset.penaltyStep)].filter((amount) => amount !== 0);
}

// Whether it saves, and the house rule that overrules the target, if one does.
function judge(roll, sides, target) {
  const { highestFails, lowestSaves } = dice.dataset;
  if (roll <= target) return roll === sides && highestFails ? [false, highestFails] : [true, ""];
  return roll === 1 && lowestSaves ? [true, lowestSaves] : [false, ""];
}

function rollFor(button) {
  const words = dice.dataset;
  const textOf = (selector) => button.querySelector(selector)?.textContent;
  const die = Number(document.getElementById("die")?.value ?? words.die);
  const start = Number(button.dataset.target);
  const amounts = adjustments(button.dataset);
  const target = amounts.reduce((sum, amount) => sum + amount, start);
  const roll = rollDie(die);
  const [isSaved, rule] = judge(roll, die, target);

  let verdict = isSaved ? words.saved : words.failed;
  if (isSaved && textOf(".success")) verdict = filled(words.withSuccess, { verdict, success: textOf(".success") });
  const sum = amounts.length ? `\u00a0(${figure(start)}${amounts.map(signed).join("")})` : "";
  const detail = filled(words.rolled, { what: textOf(".what"), roll, die, target: figure(target) + sum });
  // New elements, so that a screen reader tells of a result that is the same as the last.
  document.getElementById("result").replaceChildren(make("b", {}, verdict), " ", make("span", {}, detail, " ", rule));
  document.getElementById("face").replaceChildren(make("span", {}, roll));
  dice.className = isSaved ? "saved" : "failed";
  document.querySelector(".latest")?.classList.remove("latest");
  button.classList.add("latest");
}

function changeModifier(step) {
  modifier = Math.max(-MOST_POINTS, Math.min(modifier + step, MOST_POINTS));
  const output = document.getElementById("modifier");
  output.value = modifier ? signed(modifier) : "0";
  output.classList.toggle("set", modifier !== 0);
}

// Without a script the page has no control that does nothing.
function start() {
  for (const row of document.querySelectorAll(".roll[data-target]")) {
    const button = make("button", { type: "button", className: row.className }, ...row.childNodes);
    Object.assign(button.dataset, row.dataset);
    button.addEventListener("click", () => rollFor(button));
    row.replaceWith(button);
  }
  for (const bonus of document.querySelectorAll("[data-amount]"))
    bonus.append(make("label", {}, make("input", { type: "checkbox" }), ...bonus.childNodes));
  for (const button of dice.querySelectorAll("[data-step]"))
    button.addEventListener("click", () => changeModifier(Number(button.dataset.step)));
  dice.hidden = false;
}

if (dice) start();
