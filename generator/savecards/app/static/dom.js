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

export const linkButton = (label, onclick, attributes = {}) =>
  make("button", { type: "button", class: "link", onclick, ...attributes }, label);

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

// `actions` are pairs of a label and what it does.
export function notify(text, ...actions) {
  const buttons = actions.map(([label, act]) => linkButton(label, act));
  byId("notice").replaceChildren(make("span", {}, text), ...buttons, linkButton("×", closeNotice, { "aria-label": "Close" }));
}
