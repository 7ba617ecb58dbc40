// The panel that says why a sentence changed: both derivations part by part, and each feature's contribution.
// why.py makes its data, as lists to keep the page small. A rule is [source, target, score], and a decision is
// [feature, gain, whether the new features were needed, the part's index, the indices of its two key rules].
const figure = (value) => (value === null ? "" : String(value).replace("-", "−"));

function table(className, headings, rows) {
  const head = element("tr", "", ...headings.map((text) => element("th", "", text)));
  return element("table", className, element("thead", "", head), element("tbody", "", ...rows));
}

// `side` is "source" or "target". A rule may translate its words as nothing.
function words(text, side) {
  return Object.assign(element("bdi", "", text || "∅"), { lang: data.languages[side] });
}

function featureName(name, tag = "span") {
  const node = element(tag, "", name);
  if (Object.hasOwn(data.descriptions, name)) node.title = data.descriptions[name];
  return node;
}

function namedPart([depth, source, newTarget, oldTarget = newTarget, before = [], after = [], gains = []]) {
  return { depth, source, newTarget, oldTarget, before, after, gains, isReworded: oldTarget !== newTarget };
}

function reason(change, parts, [controlName, systemName]) {
  if (!change.contributions) return [`${systemName} cannot score the translation of ${controlName}, but here are their rules.`];
  if (change.searchError) {
    return [`A search error: by its own weights ${systemName} prefers the translation of ${controlName}, but did not find it.`];
  }
  if (!change.decision) return [`A tie: ${systemName} scores both translations alike.`];
  const [feature, gain, , index, keyRules] = change.decision;
  const decided = [featureName(feature, "b"), ` decided (${signed(gain, 2)})`];
  if (index === null) return [...decided, ", over all the changed parts."];
  const part = parts[index];
  if (keyRules) {
    const quoted = ([source, target]) => ["“", words(source, "source"), " → ", words(target, "target"), "”"];
    const [oldRule, newRule] = [part.before[keyRules[0]], part.after[keyRules[1]]];
    return [...decided, ": it prefers ", ...quoted(newRule), " to ", ...quoted(oldRule), ", each with the rules around it."];
  }
  return [
    ...decided,
    ": for “", words(part.source, "source"),
    "” it prefers “", words(part.newTarget, "target"),
    "” to “", words(part.oldTarget, "target"), "”.",
  ];
}

// A part's translation, and under it the rules, if it has several.
function translationCell(text, rules, keyRule) {
  const score = ([, , value]) => (value === null ? "" : element("small", "score", ` ${signed(value, 2)}`));
  const cell = element("td", "", words(text, "target"));
  if (rules.length === 1) cell.append(score(rules[0]));
  if (rules.length > 1) {
    const items = rules.map((rule, index) =>
      element("li", index === keyRule ? "key" : "", words(rule[0], "source"), " → ", words(rule[1], "target"), score(rule)));
    cell.append(element("ul", "", ...items));
  }
  return cell;
}

// `decision` is given if it is about this part.
function partRow(part, decision, names) {
  const source = element("td", "", words(part.source, "source"));
  source.style.setProperty("--depth", Math.min(part.depth, 6));
  const targets = [pieces(part.oldTarget), pieces(part.newTarget)];
  const marks = differences(...targets);
  const [, , , , keyRules] = decision ?? [];
  const translations = [part.before, part.after].map((rules, side) => {
    const text = targets[side].length ? marked(targets[side], marks[side]) : "";
    return translationCell(text, rules, keyRules?.[side]);
  });
  translations.forEach((cell, side) => (cell.dataset.heading = names[side]));
  const gains = part.gains.map(([name, gain]) => element("div", "", featureName(name), " ", element("span", tint(gain), signed(gain, 2))));
  let className = part.isReworded ? "" : "alike";
  if (decision) className = "deciding";
  return element("tr", className, source, ...translations, element("td", "gains", ...gains));
}

// The parts with the same words in both derivations are hidden at first.
function alignedRules(change, parts, names) {
  const [, , , decidingPart] = change.decision ?? [];
  const rows = parts.map((part, index) => partRow(part, index === decidingPart ? change.decision : null, names));
  const rules = table("rules", ["Source", ...names, change.contributions ? "Largest gains" : ""], rows);
  const alike = parts.filter((part) => !part.isReworded).length;
  if (!alike) return [rules];
  const toggle = Object.assign(element("input", ""), { type: "checkbox" });
  toggle.addEventListener("input", () => rules.classList.toggle("whole", toggle.checked));
  const counted = alike === 1 ? "the part" : `the ${alike} parts`;
  return [rules, element("label", "hint", toggle, ` Show ${counted} with the same words in both`)];
}

function contributions(change, names) {
  const total = change.contributions.reduce((sum, row) => sum + row[4], 0);
  const rows = [...change.contributions, ["Total", null, null, null, total]].map(([name, before, after, weight, gain]) => {
    const cells = [featureName(name), ...[before, after, weight].map(figure), element("span", tint(gain), signed(gain, 3))];
    return element("tr", "", ...cells.map((content) => element("td", "", content)));
  });
  return element(
    "details", "totals",
    element("summary", "", "Each feature's contribution to the whole sentence"),
    table("contributions", ["Feature", ...names, "Weight", "Contribution"], rows),
    element("p", "hint", `A contribution is the change in value, times the weight in this run of ${names[1]}.`),
  );
}

function legend(change, parts, [controlName, systemName]) {
  const lines = [];
  if (change.decision) {
    const [feature, , neededNewFeatures] = change.decision;
    if (Object.hasOwn(data.descriptions, feature)) lines.push(`${feature}: ${data.descriptions[feature].replace(/\.?$/, ".")}`);
    lines.push(
      neededNewFeatures
        ? `Without the new features, the wording of ${controlName} would have won.`
        : `The weights of ${systemName} prefer this wording even without any new feature.`,
    );
  }
  const key = ["A row has the rules for the same source words; [1] is a nonterminal."];
  if (change.contributions) key.push(`A gain is what ${systemName} would lose with the rules of ${controlName} in that part.`);
  const hasScores = parts.some((part) => [...part.before, ...part.after].some((rule) => rule[2] !== null));
  if (hasScores) key.push("Beside a rule is its weighted score from the new features.");
  return [element("p", "", lines.join(" ")), element("p", "hint", key.join(" "))];
}

// `names` are those of the control and the system.
function why(change, names) {
  const parts = change.parts.map(namedPart);
  const [finding, key] = legend(change, parts, names);
  return element(
    "details", "why",
    element("summary", "", element("span", "label", "Why"), " ", ...reason(change, parts, names)),
    finding,
    ...alignedRules(change, parts, names),
    key,
    change.contributions ? contributions(change, names) : "",
  );
}
