// Builds and updates elements. Text only ever becomes a text node, never markup.

export const byId = (id) => document.getElementById(id);

function fill(element, classes, properties, children) {
  if (classes.length) element.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (value === undefined) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

// `selector` is a tag and its classes, as "td.number". Children that are falsy are left out.
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes.filter(Boolean), properties, children);
}

export function svg(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(element, classes, properties, children);
}

function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const { name } of [...old.attributes])
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLInputElement && old !== document.activeElement) old.value = fresh.value;
  render(old, [...fresh.childNodes]);
}

// Changes only what differs, so that scrolling, focus and selected text survive an update.
export function render(parent, ...content) {
  const fresh = content.flat(Infinity).filter(Boolean);
  const old = [...parent.childNodes];
  fresh.forEach((node, at) => (old[at] ? morph(old[at], node) : parent.append(node)));
  for (const extra of old.slice(fresh.length)) extra.remove();
}

// For a list whose newest is last: it stays at its end unless the user has scrolled away.
export function renderAtEnd(parent, ...content) {
  const wasAtEnd = parent.scrollHeight - parent.scrollTop - parent.clientHeight < 8;
  render(parent, content);
  if (wasAtEnd) parent.scrollTop = parent.scrollHeight;
}

// Calls `action` with the value of that data attribute, for a click on any element that has it.
export function onClick(name, action) {
  document.addEventListener("click", (event) => {
    const target = event.target.closest(`button[data-${name}]`);
    if (target) action(target.getAttribute(`data-${name}`), target);
  });
}

export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
