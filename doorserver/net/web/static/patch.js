// Brings elements into line with the server's. Whatever can stay does, and so keeps its focus, its
// scrolling and any tap that has begun on it. A string only ever becomes a text node.

const SVG = "http://www.w3.org/2000/svg";
const keys = new WeakMap();

/** Each of `wanted` is a string, `[tag, attributes, ...children]`, or `{part}` among `parts`.
 * They also name the buttons that are `lit`, and say whether a prompt has disabled all but its own.
 */
export function patch(parent, wanted, parts) {
  const old = new Map([...parent.childNodes].map((node) => [keys.get(node), node]));
  const counts = new Map();
  const nodes = wanted.map((given) => {
    const source = given.part ? parts[`#${given.part}`] : given;
    const name = nameOf(source, given.part);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    const key = `${name} ${counts.get(name)}`;
    const node = old.get(key) ?? create(source, parent);
    keys.set(node, key);
    update(node, source, parts);
    return node;
  });
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, at) => {
    if (node !== parent.childNodes[at]) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function nameOf(source, part) {
  if (typeof source === "string") return "text";
  const [tag, attributes] = source;
  return `${tag} ${attributes.key ?? part ?? attributes["data-tap"] ?? ""}`;
}

function create(source, parent) {
  if (typeof source === "string") return document.createTextNode("");
  const [tag] = source;
  return document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
}

function update(node, source, parts) {
  if (typeof source === "string") {
    if (node.data !== source) node.data = source;
    return;
  }
  const [, { key, ...attributes }, ...children] = source;
  const target = attributes["data-tap"];
  if (parts.lit.includes(target)) attributes["data-lit"] = "";
  if (target && parts.prompted && !("data-answers" in attributes)) {
    delete attributes["data-tap"];
    attributes["aria-disabled"] = "true";
  }
  for (const name of node.getAttributeNames()) {
    if (!(name in attributes)) node.removeAttribute(name);
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patch(node, children, parts);
  // Once a control has been used, its attributes no longer set it.
  if (target && node.type === "checkbox") node.checked = "checked" in attributes;
  if (node.options && !node.options[node.selectedIndex].defaultSelected) {
    node.selectedIndex = [...node.options].findIndex((it) => it.defaultSelected);
  }
}
