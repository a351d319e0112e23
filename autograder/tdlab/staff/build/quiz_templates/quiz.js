"use strict";

const byId = (id) => document.getElementById(id);
const { topics, questions, reading } = JSON.parse(byId("bank").textContent);
const STORE = `tdlab-practice-1:${document.title}`;
// A missed question comes back after this many others.
const REST = 3;

let records = {};
let shown = [];
const skipped = new Set();
// What moving on must still record: a skip, or the ticks under a written answer.
let beforeNext = null;

function loadRecords() {
  try {
    const saved = JSON.parse(localStorage.getItem(STORE));
    if (saved?.constructor === Object) records = saved;
  } catch {
    // Storage is damaged or forbidden. Progress then lasts as long as the page.
  }
}

const recordOf = (question) => ({ asked: 0, streak: 0, last: 0, ...records[question.id] });
const isMissed = (record) => record.asked > 0 && record.streak === 0;
const inTopic = () => questions.filter((each) => ["", each.topic].includes(byId("topic").value));

function save(question, wasRight) {
  loadRecords();
  const { asked, streak } = recordOf(question);
  records[question.id] = { asked: asked + 1, streak: wasRight ? streak + 1 : 0, last: Date.now() };
  try {
    localStorage.setItem(STORE, JSON.stringify(records));
  } catch {
    // As above.
  }
  showTally();
}

function showTally() {
  const all = inTopic().map(recordOf);
  const right = all.filter((record) => record.streak > 0).length;
  byId("tally").textContent =
    `${right} right, ${all.filter(isMissed).length} missed, out of ${all.length}`;
}

function mostNeeded() {
  const all = inTopic();
  if (all.every((each) => skipped.has(each))) skipped.clear();
  const open = all.filter((each) => !skipped.has(each));
  const resting = open.length > 1 ? shown.slice(-Math.min(REST, open.length - 1)) : [];
  const byNeed = (a, b) => isMissed(b) - isMissed(a) || a.streak - b.streak || a.last - b.last;
  const ready = open.filter((each) => !resting.includes(each));
  return ready.sort((a, b) => byNeed(recordOf(a), recordOf(b)))[0];
}

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const say = (textContent, className = "") => add(byId("feedback"), "p", { textContent, className });
const addButton = (textContent, className, type = "button") =>
  add(byId("answer"), "button", { textContent, className, type });

function closeForm() {
  beforeNext = null;
  for (const control of byId("answer").elements) control.disabled = true;
  byId("feedback").replaceChildren();
  Object.assign(byId("next"), { textContent: "Next", className: "primary" });
  byId("next").focus({ preventScroll: true });
}

function judge(question, wasRight) {
  closeForm();
  say(wasRight ? "Right." : "Not right.", `verdict ${wasRight ? "right" : "wrong"}`);
  save(question, wasRight);
}

function askChoice(question) {
  const choices = question.choices
    .map((choice) => ({ choice, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ choice }) => ({ ...choice, button: addButton(choice.text, "choice") }));
  for (const chosen of choices) {
    chosen.button.onclick = () => {
      judge(question, chosen.is_right);
      for (const each of choices) {
        if (each.is_right || each === chosen) {
          each.button.classList.add(each.is_right ? "right" : "wrong");
          each.button.prepend(each.is_right ? "✓ " : "✗ ");
        }
        add(each.button, "p", { textContent: each.why });
      }
    };
  }
}

// A number, or advice for whoever typed it.
function readNumber(typed) {
  const text = typed.trim().replace(/\s+/g, " ").replace(new RegExp(reading.minusSigns, "g"), "-");
  const match = text.match(reading.number);
  if (!match) return reading.notANumber;
  if (text.match(reading.thousandsOrDecimal)) return reading.ambiguous;
  const part = (sign = "", digits = "1") => Number(sign + digits.replace(",", "."));
  const divisor = part(match[3], match[4]);
  return divisor ? part(match[1], match[2]) / divisor : reading.notANumber;
}

function askDrill(drill) {
  const variant = drill.variants[recordOf(drill).asked % drill.variants.length];
  byId("question").textContent = variant.text;
  const input = add(byId("answer"), "input", { type: "text", ariaLabel: "Your answer" });
  const showWorking = () => {
    say(`The answer is ${variant.answer.toFixed(drill.decimals).replace("-", "−")}.`);
    const list = add(byId("feedback"), "ol");
    for (const textContent of variant.steps) add(list, "li", { textContent });
  };
  addButton("Check", "primary", "submit");
  addButton("Show the answer", "secondary").onclick = () => {
    closeForm();
    save(drill, false);
    showWorking();
  };
  byId("answer").onsubmit = () => {
    const value = readNumber(input.value);
    if (typeof value === "string") {
      byId("feedback").replaceChildren();
      say(value, "wrong");
      return;
    }
    const gap = (number) => Math.abs(value - number);
    const wasRight = gap(variant.answer) < Math.max(drill.tolerance - reading.slack, reading.slack);
    judge(drill, wasRight);
    const [miss] = variant.misses
      .filter((each) => gap(each.value) <= drill.tolerance + reading.slack)
      .sort((a, b) => gap(a.value) - gap(b.value));
    if (miss && !wasRight) say(drill.explanations[miss.mistakes.join(" ")]);
    showWorking();
  };
  input.focus();
}

function askWritten(question) {
  const input = add(byId("answer"), "textarea", { rows: 5, ariaLabel: "Your answer" });
  input.placeholder = "Answer in your own words.";
  addButton("Compare with a model answer", "primary").onclick = () => {
    closeForm();
    say("A model answer", "verdict");
    say(question.model_answer);
    say("Tick the points that your answer made", "verdict");
    const boxes = question.key_points.map((point) => {
      const label = add(byId("feedback"), "label", { className: "point" });
      const box = add(label, "input", { type: "checkbox" });
      label.append(` ${point}`);
      return box;
    });
    boxes[0].focus({ preventScroll: true });
    beforeNext = () => save(question, boxes.every((box) => box.checked));
  };
}

function askNext() {
  beforeNext?.();
  const question = mostNeeded();
  beforeNext = () => skipped.add(question);
  const again = isMissed(recordOf(question)) ? " (missed before)" : "";
  shown.push(question);
  byId("heading").textContent = topics[question.topic] + again;
  byId("question").textContent = question.text;
  byId("question").focus();
  byId("answer").replaceChildren();
  byId("feedback").replaceChildren();
  Object.assign(byId("next"), { textContent: "Skip", className: "" });
  ({ choice: askChoice, drill: askDrill, written: askWritten })[question.kind](question);
  showTally();
}

byId("answer").addEventListener("submit", (event) => event.preventDefault());
byId("next").onclick = askNext;
byId("topic").onchange = () => {
  beforeNext?.();
  beforeNext = null;
  shown = [];
  skipped.clear();
  askNext();
};
loadRecords();
askNext();
