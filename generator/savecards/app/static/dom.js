// Making elements. Text always goes in as text, so markup in a name stays a name.

export const byId = (id) => document.getElementById(id);

// An attribute that is false or undefined is left off, and one such as `onclick` is a listener.
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children);
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  make("button", { type: "button", onclick, ...attributes }, label);
export const linkButton = (label, onclick, attributes = {}) => button(label, onclick, { class: "link", ...attributes });

export function pill(group, value, label, isChecked, onchange) {
  const radio = make("input", { type: "radio", name: group, value, checked: isChecked, onchange });
  return make("label", { class: "pill" }, radio, make("span", {}, label));
}

export const paragraphs = (lines, attributes = {}) => lines.filter(Boolean).map((line) => make("p", attributes, line));

// A live region is read out whenever it is replaced, so the same words are left alone.
export function showIfChanged(region, children) {
  if (region.textContent !== children.map((child) => child.textContent).join("")) region.replaceChildren(...children);
}

export function chooseFiles(attributes, onChosen) {
  const input = make("input", { type: "file", ...attributes, onchange: () => onChosen([...input.files]) });
  input.click();
}

export function saveFile(file) {
  const link = make("a", { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const closeNotice = () => byId("notice").replaceChildren();

// Each of `lines` is a sentence, which may lack its full stop. `actions` are pairs of a label and what it does.
export function notify(lines, ...actions) {
  const text = [lines]
    .flat()
    .map((line) => (/[.…]$/.test(line) ? line : `${line}.`))
    .join(" ");
  const buttons = actions.map(([label, act]) => linkButton(label, act));
  byId("notice").replaceChildren(
    make("span", {}, text),
    ...buttons,
    linkButton("×", closeNotice, { "aria-label": "Close" }),
  );
}

export const closeDialog = () => byId("dialog").close();

export function showDialog(title, ...children) {
  const close = button("Cancel", closeDialog, { class: "cancel" });
  closeDialog();
  byId("dialog").replaceChildren(make("h2", { id: "dialog-title" }, title), ...children, close);
  byId("dialog").showModal();
}

// Buttons that close the dialog and act. Each item is a label, what it does and any attributes, or false for none.
export function menu(items, attributes = {}) {
  const choose = (act) => (event) => {
    if (event.detail > 1) return; // the second half of the double click that opened the dialog
    closeDialog();
    act();
  };
  const buttons = items.filter(Boolean).map(([label, act, own]) => button(label, choose(act), own));
  return make("div", { class: "menu", ...attributes }, ...buttons);
}

// A box and its button, which Enter presses too.
export function textForm(label, value, action, onDone, ...more) {
  const input = make("input", { type: "text", value, required: true, maxlength: 60, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    onDone(input.value, new FormData(event.target));
  };
  const submit = make("button", { class: "filled" }, action);
  return make(
    "form",
    { class: "under", onsubmit },
    make("label", { class: "typed" }, `${label} `, input),
    ...more,
    submit,
  );
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
