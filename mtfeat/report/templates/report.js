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

const figure = (value) => (value === null ? "" : String(value).replace("-", "−"));
const tint = (value) => (value > 0 ? "better" : value < 0 ? "worse" : "");

function table(className, headings, rows) {
  const head = element("tr", "", ...headings.map((text) => element("th", "", text)));
  return element("table", className, element("thead", "", head), element("tbody", "", ...rows));
}

// A rule that the other derivation lacks is tinted.
function derivation(name, rules, others, tag, scored) {
  const key = ([start, , source, target]) => JSON.stringify([start, source, target]);
  const shared = new Set(others.map(key));
  const rows = rules.map((rule) => {
    const [, depth, source, target, score] = rule;
    const sides = [source, target].map((text) => element(shared.has(key(rule)) ? "span" : tag, "", element("bdi", "", text)));
    const cells = [...sides, score === null ? "" : signed(score, 3)].map((content) => element("td", "", content));
    cells[0].style.paddingLeft = `${Math.min(depth, 6) * 0.7}rem`;
    return element("tr", "", ...cells);
  });
  return table("rules", [name, "", scored ? "New features" : ""], rows);
}

function contributions(rows, names) {
  const total = rows.reduce((sum, row) => sum + row[4], 0);
  const body = [...rows, ["Total", null, null, null, total]].map(([name, before, after, weight, gain]) =>
    element("tr", "", ...[name, ...[before, after, weight].map(figure)].map((text) => element("td", "", text)),
      element("td", "", element("span", tint(gain), signed(gain, 3)))));
  const note = total < -0.001
    ? `By its own weights ${names[1]} prefers the translation of ${names[0]}, which its search did not find.`
    : `A contribution is the change in value, times the weight in ${names[1]}.`;
  return [table("contributions", ["Feature", ...names, "Weight", "Contribution"], body), element("p", "hint", note)];
}

function why(change, system) {
  const names = [data.controls[system], system].map((each) => data.systems[each]);
  const [before, after] = change.rules;
  const scored = [...before, ...after].some((rule) => rule[4] !== null);
  const leading = change.contributions.slice(0, 3).map((row) => `${row[0]} ${signed(row[4], 3)}`).join(", ");
  return element(
    "details", "why",
    element("summary", "", leading ? "Why " : "Derivations", element("small", "", leading)),
    element("div", "pair", derivation(names[0], before, after, "del", scored), derivation(names[1], after, before, "ins", scored)),
    ...(leading ? contributions(change.contributions, names) : []),
  );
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
  for (const [name, text] of lines(sentence, system)) {
    list.append(element("dt", "", name), Object.assign(element("dd", "", text), { dir: "auto" }));
  }
  const explained = sentence.changes?.[system];
  return element("article", "card sentence", heading, list, ...(explained ? [why(explained, system)] : []));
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
