// Updates elements in place, so that focus, scrolling and running animations outlast a push.

const FIELDS = "input, option";

// htmx leaves its listener on a button, so one that posts must never be reused for another purpose.
/** @param {Element} node */
const nameOf = (node) =>
  node.id ||
  node.getAttribute("data-card") ||
  node.getAttribute("data-for") ||
  node.getAttribute("hx-post");
/** @param {Node} node */
const keyOf = (node) =>
  node instanceof Element ? `${node.nodeName} ${nameOf(node)}` : node.nodeName;
// Scripts, not the server, fill these.
/** @param {Element} node */
const isOurs = (node) =>
  ["stage", "timer", "advice"].includes(node.id) || node.hasAttribute("data-card");
/** @param {string} name */
const isReadersChoice = (name) => name === "open" || name === "style";

/**
 * @param {Node} node
 * @param {Node} next
 */
export function morph(node, next) {
  if (!(node instanceof Element && next instanceof Element)) {
    if (node.nodeValue !== next.nodeValue) node.nodeValue = next.nodeValue;
    return;
  }
  // A field's state is not in its markup, so only what has no field can be passed over.
  if (node.isEqualNode(next) && !node.matches(FIELDS) && !node.querySelector(FIELDS)) return;
  for (const name of node.getAttributeNames()) {
    if (!next.hasAttribute(name) && !isReadersChoice(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value && !isReadersChoice(name)) node.setAttribute(name, value);
  }
  if (node instanceof HTMLInputElement) node.checked = next.hasAttribute("checked");
  if (node instanceof HTMLOptionElement && next.hasAttribute("selected")) node.selected = true;
  if (!isOurs(node)) morphChildren(node, next);
}

/**
 * @param {Element} parent
 * @param {Element} next
 */
function morphChildren(parent, next) {
  const spare = [...parent.childNodes];
  const keys = spare.map(keyOf);
  const children = [...next.childNodes].map((wanted) => {
    const index = keys.indexOf(keyOf(wanted));
    if (index < 0) return wanted;
    const [kept] = spare.splice(index, 1);
    keys.splice(index, 1);
    morph(kept, wanted);
    return kept;
  });
  for (const gone of spare) gone.remove();

  // Moving a node would blur it, so the others are arranged around the one that has the focus.
  const anchor = children.find(
    (child) => child.parentNode === parent && child.contains(document.activeElement),
  );
  let following = null;
  for (const child of children.reverse()) {
    if (child !== anchor && (child.parentNode !== parent || child.nextSibling !== following)) {
      parent.insertBefore(child, following);
    }
    following = child;
  }
}
