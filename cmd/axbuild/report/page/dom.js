// Elements, links and long lists. The scripts of this folder are joined into one module.

const unprintable = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Spells out the characters that would hide or reorder the text around them. */
function visible(text) {
  return text.replace(unprintable, (character) => {
    const code = character.codePointAt(0);
    return code < 0x100 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

/** Adds attributes (plain objects), elements and text to an element. Arrays are flattened, and false values dropped. */
function fill(element, ...contents) {
  for (const item of contents.flat(Infinity)) {
    if (item instanceof Node) element.append(item);
    else if (typeof item === "string") element.append(visible(item));
    else if (item) for (const [name, value] of Object.entries(item)) set(element, name, value);
  }
  return element;
}

function set(element, name, value) {
  if (name === "style") Object.assign(element.style, value);
  else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (value !== undefined) element.setAttribute(name, visible(String(value)));
}

/** Makes an element from a description such as "span.badge.proved". */
function h(description, ...contents) {
  const [tag, ...classes] = description.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, contents);
}

const svg = (tag, ...contents) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), contents);

function href(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return `#${view}${query && "?"}${query}`;
}

const link = (target, ...contents) => h("a", { href: target }, contents);
const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const joined = (items, separator) => items.flatMap((item, i) => (i ? [separator, item] : [item]));

/** Puts the first items in a container, and the next at each press of a button. */
function paged(container, items, render, { first = 50, step = 200, around = container } = {}) {
  let shown = 0;
  const show = (size) => {
    const elements = items.slice(shown, shown + size).map(render);
    fill(container, elements);
    shown += elements.length;
    more.hidden = shown === items.length;
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    return elements[0];
  };
  const more = h("button.more", {
    type: "button",
    onclick() {
      const next = show(step);
      next.tabIndex = -1;
      next.focus({ preventScroll: true });
    },
  });
  show(first);
  return [around, more];
}
