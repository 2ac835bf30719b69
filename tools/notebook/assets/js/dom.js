// Small builders for elements. Strings given to them are always text.

import { icon } from "./icons.js";

// h makes an element from "tag.class.class", its attributes and its children.
// An attribute named onEVENT is a listener. Anything false or null is left out.
export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(Boolean));
}

// button makes a button whose label a narrow screen may hide.
export function button(spec, glyph, label, onclick, attributes) {
  return h(`button${spec}`, { type: "button", "aria-label": label, onclick, ...attributes },
    glyph && icon(glyph), h("span.label", null, label));
}

export function iconButton(glyph, label, onclick, attributes) {
  return h("button", { type: "button", "aria-label": label, title: label, onclick, ...attributes }, icon(glyph));
}

// markup is the page's only way from a string to elements. It is for the HTML
// and SVG that kernel/render makes, in which every user's text is escaped.
export function markup(element, rendered) {
  element.innerHTML = rendered;
  return element;
}

// arrange makes nodes the children of parent, and moves none that is already in
// order, since moving an element takes the focus and the pointer from it.
export function arrange(parent, nodes) {
  const kept = new Set(nodes);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  nodes.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
}

// whenNear calls action once, when element comes within a screen or so of view.
export function whenNear(element, action) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    action();
  }, { rootMargin: "1200px 0px" });
  observer.observe(element);
}
