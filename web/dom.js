// Changing the page no more than is needed, so that focus, selection and scrolling survive a save.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children Strings become text, never markup.
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value Null removes it.
 */
export function setAttribute(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Fills an element anew, unless it was last filled from equal data.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node | string)[]} build
 */
export function fill(element, data, build) {
  const json = JSON.stringify(data);
  if (filledFrom.get(element) === json) return;
  filledFrom.set(element, json);
  element.replaceChildren(...build());
}

/**
 * Makes a parent's children follow a list of names. A name that stays keeps its view.
 * @template {{element: HTMLElement}} View
 * @param {HTMLElement} parent
 * @param {Map<string, View>} views
 * @param {string[]} names
 * @param {(name: string) => View} create
 * @returns {View[]} One for each name.
 */
export function arrange(parent, views, names, create) {
  const wanted = new Set(names);
  for (const [name, view] of views) {
    if (wanted.has(name)) continue;
    view.element.remove();
    views.delete(name);
  }
  let next = parent.firstElementChild;
  return names.map((name) => {
    const view = views.get(name) ?? create(name);
    views.set(name, view);
    if (view.element === next) next = next.nextElementSibling;
    else parent.insertBefore(view.element, next);
    return view;
  });
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
