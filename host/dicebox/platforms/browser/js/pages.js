// Shows each page in a fresh frame, and carries its links, forms, requests and downloads to Python.
// The tab's own address holds the page's after the #, so Back and reload work as anywhere.

const BASE = "dicebox://page"; // no network has this scheme
const assets = new Map();
let shown = ""; // the address of the page in the frame
let shownEntry = ""; // the key of its history entry
let frame = null;
let visits = 0;
let latestVisit = Promise.resolve();

const addressIn = (url) => String(new URL(url, BASE + shown)).slice(BASE.length);
const inTab = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

async function send(address, { method = "GET", headers = {}, body } = {}) {
  const encoded = new Request("about:blank", { method, headers, body });
  return python("request", method, address, shown, Object.fromEntries(encoded.headers), await encoded.blob());
}

async function inline(page) {
  for (const part of page.querySelectorAll("link[href], script[src], img[src]")) {
    const attribute = part.matches("link") ? "href" : "src";
    const address = part.getAttribute(attribute);
    if (!assets.has(address)) {
      const { body, type } = await send(address);
      assets.set(address, `data:${type.replace(" ", "")},${encodeURIComponent(new TextDecoder().decode(body))}`);
    }
    part.setAttribute(attribute, assets.get(address));
  }
}

function endProgress() {
  if (progress && !isLocked && !document.body.classList.contains("busy")) showProgress();
}

// `how` is the history method to use: "replaceState" for Back, Forward and showing a page again.
function visit(address, options, how = "pushState") {
  document.body.classList.add("busy");
  const loading = load(address, options, how).finally(() => {
    document.body.classList.remove("busy");
    endProgress();
  });
  latestVisit = loading.catch(() => {});
  return loading;
}

async function load(address, options, how) {
  const mine = ++visits;
  const state = how === "pushState" ? null : history.state;
  if (how === "pushState") showMessage("");
  await putUploadBack(state?.upload);
  const reply = await send(address, options);
  if (reply.isDownload) return;
  const upload = (await encryptedUpload(reply.address)) ?? state?.upload;
  const page = new DOMParser().parseFromString(new TextDecoder().decode(reply.body), "text/html");
  await inline(page);
  if (mine !== visits) return;
  const isNew = how === "pushState" && reply.address !== shown;
  const isSame = how !== "pushState" && reply.address === shown;
  const scrolled = isSame ? frame.contentWindow.scrollY : (state?.scrolled ?? 0);
  if (isNew) history.replaceState({ ...history.state, scrolled: frame.contentWindow.scrollY }, "");
  const entry = state?.entry ?? crypto.randomUUID();
  if (isNew || how !== "pushState") keepTyping(shownEntry);
  const typed = reply.address === address ? (typedEarlier.get(entry) ?? []) : [];
  history[isNew ? "pushState" : "replaceState"]({ upload, entry: (shownEntry = entry) }, "", "#" + (shown = reply.address));
  page.head.prepend(Object.assign(page.createElement("base"), { href: BASE + shown }));
  show(page, scrolled, typed);
}

// It waits for any page that is on its way, which it would otherwise cancel.
const showAgain = () => latestVisit.then(() => frame && visit(shown, undefined, "replaceState"));

function show(page, scrolled, typed) {
  typedIn.clear();
  frame?.remove();
  frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { title: page.title, inert: isLocked }));
  const inside = frame.contentWindow;
  document.title = page.title;
  inside.document.open();
  inside.fetch = async (url, options) => {
    const { body, status } = await send(addressIn(url), options).finally(endProgress);
    return new inside.Response(body, { status });
  };
  inside.shell = { reload: showAgain, rename, press: (id) => element(id).click() };
  inside.addEventListener("input", noteTyping);
  inside.addEventListener("keydown", reloadInPlace);
  inside.addEventListener("DOMContentLoaded", () => copyTyping(typed, inside.document));
  inside.addEventListener("click", followLink);
  inside.addEventListener("auxclick", (event) => event.target.closest("a") && event.preventDefault());
  inside.addEventListener("submit", sendForm);
  inside.addEventListener("load", () => (scrolled ? inside.scrollTo(0, scrolled) : goToPart(shown)));
  inside.document.write("<!doctype html>" + page.documentElement.outerHTML);
  inside.document.close();
  inside.focus();
}

function rename(url) {
  history.replaceState(history.state, "", "#" + (shown = addressIn(url)));
  frame.contentDocument.querySelector("base").href = BASE + shown;
}

function goToPart(address) {
  const part = frame.contentDocument.getElementById(address.split("#")[1] ?? "");
  part?.scrollIntoView();
  part?.focus();
}

function followLink(event) {
  const href = event.target.closest("a[href]")?.getAttribute("href");
  if (!href || event.defaultPrevented) return;
  event.preventDefault();
  href.startsWith("#") ? goToPart(href) : visit(addressIn(href));
}

function sendForm(event) {
  event.preventDefault();
  const { target: form, submitter } = event;
  const setting = (name) => submitter?.getAttribute("form" + name) ?? form.getAttribute(name) ?? "";
  const fields = new FormData(form, submitter);
  const address = addressIn(setting("action"));
  if (setting("method") !== "post") return visit(`${address.split(/[?#]/)[0]}?${new URLSearchParams(fields)}`);
  visit(address, { method: "POST", body: setting("enctype") ? fields : new URLSearchParams(fields) });
}

// The browser's own Print sees only the tab, and would cut the frame off. So it is given a copy of the page.
function copyForPrinting() {
  const page = frame.contentDocument;
  const rules = [...page.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const style = Object.assign(document.createElement("style"), { textContent: rules.join("\n") });
  element("printed").replaceChildren(style, ...page.body.cloneNode(true).children);
}

addEventListener("popstate", () => frame && visit(inTab(), undefined, "replaceState"));
addEventListener("beforeprint", () => frame && copyForPrinting());
addEventListener("afterprint", () => element("printed").replaceChildren());
