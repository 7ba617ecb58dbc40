"use strict";
// The sentence browser. Users' text enters the page only as text nodes.
const PAGE = 10;
const MAX_DIFF_CELLS = 1e6;
const data = JSON.parse(document.getElementById("data").textContent);
const control = (id) => document.getElementById(id);
let matches = [];

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Words, punctuation marks and Chinese or Japanese characters, each with the space before it.
function pieces(text) {
  return text.match(/\s*(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]+|\S)/gu) ?? [];
}

// For each side, which pieces lie outside a longest common subsequence.
function differences(left, right) {
  const [a, b] = [left, right].map((side) => side.map((piece) => piece.trim()));
  const changed = [a.map(() => true), b.map(() => true)];
  if (a.length * b.length > MAX_DIFF_CELLS) return changed.map((side) => side.fill(false));
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) changed[0][i++] = changed[1][j++] = false;
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return changed;
}

function highlighted(parts, flags, tag) {
  const text = document.createDocumentFragment();
  let open = null;
  parts.forEach((part, index) => {
    if (!flags[index]) open = null;
    if (open || !flags[index]) return (open ?? text).append(part);
    open = element(tag, "", part.trimStart());
    text.append(part.match(/^\s*/)[0], open);
  });
  return text;
}

const signed = (value, decimals) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(decimals);
const output = (sentence, system) => sentence.texts[sentence.outputs[system]] ?? "";
const gain = (sentence, system) => data.metric.sign * (sentence.scores[system] - sentence.scores[data.controls[system]]);

function lines(sentence, system) {
  const found = sentence.references.map((reference) => ["Reference", reference]);
  if (sentence.source) {
    const words = sentence.source.map((word, index) => (index ? " " : "") + word);
    const low = words.map((_, index) => sentence.phrases.some(([start, end]) => start <= index && index < end));
    found.unshift(["Source", highlighted(words, low, "mark")]);
  }
  if (!sentence.texts.length) return found;
  const [before, after] = [data.controls[system], system].map((each) => pieces(output(sentence, each)));
  const [removed, added] = differences(before, after);
  found.push([data.systems[data.controls[system]], highlighted(before, removed, "del")]);
  found.push([data.systems[system], highlighted(after, added, "ins")]);
  return found;
}

function card(sentence, system) {
  const change = gain(sentence, system);
  const outcome = change > 0 ? "better" : change < 0 ? "worse" : "";
  const { label, sign, decimals } = data.metric;
  const [before, after] = [data.controls[system], system].map((each) => sentence.scores[each].toFixed(decimals));
  const heading = element(
    "p", "",
    element("span", `badge ${outcome}`, signed(sign * change, decimals)),
    element("small", "", `${label} ${before} → ${after}`),
    element("small", "line", `Line ${sentence.line}`),
  );
  const list = element("dl", "");
  for (const [name, text] of lines(sentence, system)) {
    list.append(element("dt", "", name), Object.assign(element("dd", "", text), { dir: "auto" }));
  }
  return element("article", "card sentence", heading, list);
}

const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").replace(/\s+/g, " ").toLowerCase();

function searched(query, system) {
  if (!query) return () => true;
  if (/^#\d+$/.test(query)) return (sentence) => sentence.line === Number(query.slice(1));
  return (sentence) =>
    [sentence.source?.join(" ") ?? "", ...sentence.references, output(sentence, data.controls[system]), output(sentence, system)]
      .some((text) => fold(text).includes(query));
}

function showMore() {
  const list = control("list");
  const system = Number(control("system").value);
  const shown = list.children.length;
  list.append(...matches.slice(shown, shown + Math.max(PAGE, shown)).map((sentence) => card(sentence, system)));
  control("more").hidden = list.children.length >= matches.length;
}

function update() {
  const set = data.sets[control("set").value];
  const system = Number(control("system").value);
  const wanted = {
    all: () => true,
    changed: (sentence) => sentence.outputs[system] !== sentence.outputs[data.controls[system]],
    phrase: (sentence) => sentence.phrases?.length,
  }[control("show").value];
  const direction = { gain: -1, loss: 1, line: 0 }[control("sort").value];
  const scored = (sentence) => sentence.scores[system] !== null && sentence.scores[data.controls[system]] !== null;
  matches = set.sentences.filter(scored).filter(wanted).filter(searched(fold(control("search").value).trim(), system));
  matches.sort((a, b) => direction * (gain(a, system) - gain(b, system)) || a.line - b.line);

  const number = (count) => count.toLocaleString("en");
  const share = (sign) => number(matches.filter((sentence) => Math.sign(gain(sentence, system)) === sign).length);
  const kept = set.sentences.length < set.total ? ` The report holds the ${number(set.sentences.length)} that moved most.` : "";
  control("count").textContent =
    `${number(matches.length)} of ${number(set.total)} sentences: ${share(1)} gained, ${share(-1)} lost.${kept}`;
  control("list").replaceChildren();
  showMore();
}

for (const id of ["search", "set", "system", "sort", "show"]) control(id).addEventListener("input", update);
control("more").addEventListener("click", showMore);
for (const button of document.querySelectorAll("[data-phrase]")) {
  button.addEventListener("click", () => {
    control("set").value = button.dataset.set;
    control("search").value = button.dataset.phrase;
    update();
    control("sentences").scrollIntoView();
  });
}
update();
