const table = document.getElementById("students");
const box = document.getElementById("filter");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;
const byBaseLetter = new Intl.Collator("en", { sensitivity: "base" }).compare;
const PLAIN = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];

// The sorted column, its direction and the filter. The history keeps them for Back.
const view = { column: null, sign: 1, text: "", ...history.state };
const remember = () => history.replaceState(view, "");

const plainLetters = new Map([["ı", "i"]]);
function plainLetter(letter) {
  if (!plainLetters.has(letter)) {
    plainLetters.set(letter, PLAIN.find((each) => !byBaseLetter(each, letter)) ?? letter);
  }
  return plainLetters.get(letter);
}

// Ø and Ł are not a letter and an accent, but the collator knows what they are based on.
function withoutAccents(text) {
  return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/\P{ASCII}/gu, plainLetter);
}
const contents = rows.map((row) => withoutAccents(row.textContent));

function sort() {
  const heading = headings[view.column];
  if (!heading) return;
  for (const each of headings) each.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", view.sign > 0 ? "ascending" : "descending");

  const compare = heading.classList.contains("number")
    ? (a, b) => parseFloat(a) - parseFloat(b)
    : alphabetical;
  const keyed = rows.map((row) => [row.cells[view.column].textContent.trim(), row]);
  // A blank is not a zero: it goes last in either direction.
  keyed.sort(([a], [b]) => !a - !b || view.sign * compare(a, b) || 0);
  // Taking the rows out one by one would renumber the table each time.
  table.tBodies[0].replaceChildren();
  for (const [, row] of keyed) table.tBodies[0].append(row);
}

function filter() {
  const words = withoutAccents(view.text).split(/\s+/);
  rows.forEach((row, place) => {
    row.hidden = !words.every((word) => contents[place].includes(word));
  });
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = view.text && `${shown} of ${rows.length} shown`;
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    view.sign = view.column === heading.cellIndex ? -view.sign : 1;
    view.column = heading.cellIndex;
    sort();
    remember();
  });
}
box.addEventListener("input", () => {
  view.text = box.value;
  filter();
  remember();
});
// A link within the page starts a new entry in the history.
window.addEventListener("hashchange", remember);

box.value = view.text;
sort();
filter();
