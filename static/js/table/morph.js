// Updates elements in place, so that focus, scrolling and running animations outlast a push.

// htmx leaves its listener on a button, so one that posts must never be reused for another purpose.
const nameOf = (node) => node.id || node.dataset.card || node.dataset.for || node.getAttribute("hx-post");
const keyOf = (node) => (node instanceof Element ? `${node.nodeName} ${nameOf(node)}` : node.nodeName);
// Scripts, not the server, fill these.
const isOurs = (node) => node.id === "stage" || node.id === "timer";
const isReadersChoice = (name) => name === "open" || name === "style";

export function morph(node, next) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== next.nodeValue) node.nodeValue = next.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!next.hasAttribute(name) && !isReadersChoice(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value && !isReadersChoice(name)) node.setAttribute(name, value);
  }
  if (node.type === "checkbox") node.checked = next.checked;
  if (node.nodeName === "OPTION" && next.defaultSelected) node.selected = true;
  if (!isOurs(node)) morphChildren(node, next);
}

function morphChildren(parent, next) {
  const spare = [...parent.childNodes];
  const children = [...next.childNodes].map((wanted) => {
    const index = spare.findIndex((it) => keyOf(it) === keyOf(wanted));
    if (index < 0) return wanted;
    const [kept] = spare.splice(index, 1);
    morph(kept, wanted);
    return kept;
  });
  for (const gone of spare) gone.remove();

  // Moving a node would blur it, so the others are arranged around the one that has the focus.
  const anchor = children.find((it) => it.parentNode === parent && it.contains(document.activeElement));
  let following = null;
  for (const child of children.reverse()) {
    if (child !== anchor && (child.parentNode !== parent || child.nextSibling !== following)) {
      parent.insertBefore(child, following);
    }
    following = child;
  }
}
