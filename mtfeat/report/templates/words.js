// Comparing and searching texts word by word.
const MAX_DIFF_CELLS = 1e6; // for longer texts, no differences are marked
// Each character of these scripts counts as a word, since they put no spaces between words.
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Tibetan}\p{sc=Myanmar}\p{sc=Khmer}]`;
const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}])`;
const PIECE = new RegExp(String.raw`\s*(?:${LETTER}+|\S\p{M}*)`, "gu");
const WORD = new RegExp(`^${LETTER}`, "u");
const ACCENTS = /[\u0300-\u036f]/g;

// Returns the words and punctuation marks, each with the space before it.
const pieces = (text) => text.match(PIECE) ?? [];

// Returns, for each side, which words lie outside a longest common subsequence.
function unmatched(a, b) {
  const isUnmatched = [a.map(() => true), b.map(() => true)];
  if (a.length * b.length > MAX_DIFF_CELLS) return isUnmatched.map((side) => side.fill(false));
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) {
      isUnmatched[0][i++] = false;
      isUnmatched[1][j++] = false;
    } else if (longest[i + 1][j] >= longest[i][j + 1]) {
      i++;
    } else {
      j++;
    }
  }
  return isUnmatched;
}

// Returns, for each piece of each side, how to mark it: "del", "ins", "moved" or "".
function differences(before, after) {
  const a = before.map((piece) => piece.trim());
  const b = after.map((piece) => piece.trim());
  const [isRemoved, isAdded] = unmatched(a, b);
  const oldMarks = isRemoved.map((removed) => (removed ? "del" : ""));
  const newMarks = isAdded.map((added) => (added ? "ins" : ""));
  a.forEach((word, i) => {
    const j = isRemoved[i] ? b.findIndex((other, at) => other === word && newMarks[at] === "ins") : -1;
    if (j >= 0) oldMarks[i] = newMarks[j] = "moved";
  });
  return [oldMarks, newMarks];
}

// Joins the pieces, with each run of one mark in an element.
function marked(parts, marks) {
  const text = document.createDocumentFragment();
  let open = null;
  parts.forEach((part, index) => {
    const mark = marks[index];
    if (!mark) return text.append(part);
    if (mark === marks[index - 1]) return open.append(part);
    open = mark === "moved" ? element("span", mark, part.trimStart()) : element(mark, "", part.trimStart());
    text.append(part.match(/^\s*/)[0], open);
  });
  return text;
}

// Folds case, width, quotation marks and perhaps accents. Each character keeps its position.
function folded(text, keepsAccents) {
  return text.replace(/[A-Z]|[^\0-\x7f]/gu, (character) => {
    let plain = character.normalize("NFKC").toLowerCase().replace(/[‘’]/, "'").replace(/[“”]/, '"').replace("ς", "σ");
    if (!keepsAccents || character === "İ") plain = plain.normalize("NFD").replace(ACCENTS, "").normalize();
    return plain.length === character.length ? plain : character;
  });
}

// Returns a function that lists where a text has the query's words, whole, however it was tokenised.
// A query without accents finds words with any.
function finder(typed) {
  const query = typed.normalize("NFKC");
  const keepsAccents = query.normalize("NFD").search(ACCENTS) >= 0;
  const words = pieces(folded(query, keepsAccents)).map((piece) => piece.trim());
  const isWord = words.map((word) => WORD.test(word));
  let pattern = isWord[0] ? `(?<!${LETTER})` : "";
  words.forEach((word, index) => {
    if (index) pattern += isWord[index - 1] && isWord[index] ? "\\s+" : "\\s*";
    const escaped = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    pattern += words[index + 1] === "'" ? escaped.replace(/(?<=.)n$/, "\\s*n") : escaped; // as in "do n't"
  });
  if (isWord.at(-1)) pattern += `(?!${LETTER})`;
  const expression = new RegExp(pattern, "gu");
  return (text) => [...folded(text, keepsAccents).matchAll(expression)].map((hit) => [hit.index, hit.index + hit[0].length]);
}

// Marks what `find` finds in an element's text, within any other marks.
function highlightFound(container, find) {
  const hits = find(container.textContent);
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  container.normalize();
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let offset = 0;
  for (const node of nodes) {
    const length = node.length;
    for (const [start, end] of [...hits].reverse()) {
      if (end <= offset || start >= offset + length) continue;
      const range = new Range();
      range.setStart(node, Math.max(start - offset, 0));
      range.setEnd(node, Math.min(end - offset, length));
      range.surroundContents(element("mark", "found"));
    }
    offset += length;
  }
}
