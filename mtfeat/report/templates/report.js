// The sentence browser: a card for each sentence, with a system's translation under its control's.
// sentences.py makes its data. A system is its index in `data.systems`.
const PAGE = 10; // cards that are shown at first
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
let matches = []; // the sentences that pass the menus and the search
let find = null; // lists where a text has the words that are searched for

const output = (sentence, system) => sentence.texts[sentence.outputs[system]] ?? "";
const gain = (sentence, system) => data.metric.sign * (sentence.scores[system] - sentence.scores[data.controls[system]]);

// Returns the name, the text and the side of each line of a card.
function lines(sentence, system) {
  const found = sentence.references.map((reference) => ["Reference", reference, "target"]);
  if (sentence.source) {
    const words = sentence.source.map((word, index) => (index ? " " : "") + word);
    // Phrases of low compositionality are highlighted.
    const isLow = (index) => sentence.phrases.some(([start, end]) => start <= index && index < end);
    found.unshift(["Source", marked(words, words.map((_, index) => (isLow(index) ? "mark" : ""))), "source"]);
  }
  if (!sentence.texts.length) return found;
  const before = pieces(output(sentence, data.controls[system]));
  const after = pieces(output(sentence, system));
  const [oldMarks, newMarks] = differences(before, after);
  found.push([data.systems[data.controls[system]], marked(before, oldMarks), "target"]);
  found.push([data.systems[system], marked(after, newMarks), "target"]);
  return found;
}

function card(sentence, system) {
  const change = gain(sentence, system);
  const { label, sign, decimals } = data.metric;
  const [before, after] = [data.controls[system], system].map((each) => sentence.scores[each].toFixed(decimals));
  const heading = element(
    "p", "",
    element("span", `badge ${tint(change)}`, signed(sign * change, decimals)),
    element("small", "", `${label} ${before} → ${after}`),
    element("small", "line", `Line ${sentence.line}`),
  );
  const list = element("dl", "");
  for (const [name, text, side] of lines(sentence, system)) {
    const line = Object.assign(element("dd", "", text), { dir: "auto", lang: data.languages[side] });
    if (find) highlightFound(line, find);
    list.append(element("dt", "", name), line);
  }
  const explained = sentence.changes?.[system];
  const names = [data.controls[system], system].map((each) => data.systems[each]);
  const article = element("article", "card sentence", heading, list, explained ? why(explained, names) : "");
  return Object.assign(article, { tabIndex: -1 });
}

function hasQuery(sentence, system) {
  const outputs = [output(sentence, data.controls[system]), output(sentence, system)];
  return [sentence.source?.join(" ") ?? "", ...sentence.references, ...outputs].some((text) => find(text).length);
}

// Adds the next cards, and returns the first of them.
function showMore() {
  const list = byId("list");
  const system = Number(byId("system").value);
  const shown = list.children.length;
  const next = matches.slice(shown, shown + Math.max(PAGE, shown)); // each click doubles the list
  list.append(...next.map((sentence) => card(sentence, system)));
  byId("more").hidden = list.children.length >= matches.length;
  return list.children[shown];
}

function update() {
  const set = data.sets[byId("set").value];
  const system = Number(byId("system").value);
  const wanted = {
    all: () => true,
    changed: (sentence) => sentence.outputs[system] !== sentence.outputs[data.controls[system]],
    phrase: (sentence) => sentence.phrases?.length,
  }[byId("show").value];
  const direction = { gain: -1, loss: 1, line: 0 }[byId("sort").value];
  const scored = (sentence) => sentence.scores[system] !== null && sentence.scores[data.controls[system]] !== null;
  const query = byId("search").value.trim();
  const line = /^#\d+$/.test(query) ? Number(query.slice(1)) : null;
  find = query && line === null ? finder(query) : null;
  const searched = (sentence) => (find ? hasQuery(sentence, system) : line === null || sentence.line === line);
  matches = set.sentences.filter(scored).filter(wanted).filter(searched);
  matches.sort((a, b) => direction * (gain(a, system) - gain(b, system)) || a.line - b.line);

  const number = (count) => count.toLocaleString("en");
  const share = (sign) => number(matches.filter((sentence) => Math.sign(gain(sentence, system)) === sign).length);
  const kept = set.sentences.length < set.total ? ` The report holds the ${number(set.sentences.length)} that moved most.` : "";
  byId("count").textContent =
    `${number(matches.length)} of ${number(set.total)} sentences: ${share(1)} gained, ${share(-1)} lost.${kept}`;
  byId("list").replaceChildren();
  showMore();
}

for (const id of ["search", "set", "system", "sort", "show"]) byId(id).addEventListener("input", update);
byId("more").addEventListener("click", () => showMore().focus());
for (const button of document.querySelectorAll("[data-phrase]")) {
  button.addEventListener("click", () => {
    byId("set").value = button.dataset.set;
    byId("search").value = button.dataset.phrase;
    update();
    byId("sentences").scrollIntoView();
  });
}
update();
// After Back, the browser restores the menus only once this script has run. A page that it kept whole is right.
window.addEventListener("pageshow", (event) => event.persisted || update());
