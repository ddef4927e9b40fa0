// Shows the pupils' page in a language. The build puts a table for each in the page, keyed by the English.

const TEXTS = new Map(Object.entries(JSON.parse(element("texts").textContent)));
const shown = new Map(); // for each node that has text, the English and its values
let language = "en";

const N_ = (english) => english; // marks a text for the catalogue
const translate = (english) => TEXTS.get(language)[english] ?? english;

// The text follows any later change of language.
function write(node, english, values = {}) {
  shown.set(node, [english, values]);
  const text = translate(english).replace(/%\((\w+)\)s|%%/g, (_all, name) => (name ? values[name] : "%"));
  if (node.textContent !== text) node.textContent = text; // or a screen reader would say it again
}

function setLanguage(code) {
  if (!TEXTS.has(code) || code === language) return;
  language = code;
  document.documentElement.lang = code.replace("_", "-");
  for (const [node, [english, values]] of shown) write(node, english, values);
}

// A card's link says which language the box is about to be in. See docs/developers/formats.md
async function languageOfLink() {
  const data = fromBase64(decodeURIComponent(location.hash).split(".")[2].replaceAll("-", "+").replaceAll("_", "/"));
  const card = await new Response(new Blob([data]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return card.settings.language;
}

for (const { attributes, childNodes } of document.querySelectorAll("title, body :not(script, noscript, pre[lang])")) {
  for (const node of [attributes["aria-label"], ...childNodes]) {
    if (node?.nodeValue?.trim()) shown.set(node, [node.nodeValue, {}]);
  }
}
// Until more is known, the browser's language is the best guess.
setLanguage(navigator.languages.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0]]).find((code) => TEXTS.has(code)));
