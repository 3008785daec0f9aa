// The result desk: a board's number and one key, or a click. The page does not wait for the server, but
// marks a board as being sent until the server has it, and says so loudly if it never arrives.

import { alarm, refresh, tell } from "./console.js";

const byId = (id) => document.getElementById(id);
const rows = () => [...document.querySelectorAll("tr[data-game]")];
const sending = new Set(); // The ids of the games whose results are on their way.
const resultIn = (row) => row.querySelector(".result b")?.textContent;
const isOpen = (row) => !resultIn(row) && !sending.has(row.dataset.game);

let chosen = null; // A game's id. Unlike a board's number, it never comes to mean other players.
let outbox = Promise.resolve();

const chosenRow = () => byId(`game-${chosen}`);
const nameIn = (row, side) => row.querySelector(`.${side} span`).textContent;

function choicesFor(row) {
  const list = (row?.closest("[data-choices]") ?? document.querySelector("[data-choices]"))?.dataset.choices;
  return (list?.split(",") ?? []).map((each) => each.split(" "));
}

function button([result, label, keys]) {
  const made = Object.assign(document.createElement("button"), { type: "button", value: result });
  made.append(label);
  made.classList.toggle("forfeit", result.endsWith("F"));
  if (keys) {
    const key = document.createElement("kbd");
    key.append(/[A-Z]/.test(keys[0]) ? `⇧${keys[0]}` : keys[0].toUpperCase());
    made.append(key);
  }
  return made;
}

function draw() {
  const row = chosenRow();
  for (const each of document.querySelectorAll("tr.chosen, tr.sending")) each.removeAttribute("class");
  for (const game of sending) byId(`game-${game}`)?.classList.add("sending");
  row?.classList.add("chosen");
  const nothing = byId("number").value ? "No such number" : rows().some(isOpen) ? "Choose a board" : "All results are in";
  const texts = {
    first: row ? nameIn(row, "first") : "",
    between: row ? resultIn(row) ?? "–" : nothing,
    second: row ? nameIn(row, "second") : "",
  };
  for (const [id, text] of Object.entries(texts)) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  const [holder, choices] = [byId("choices"), choicesFor(row)];
  if (holder.dataset.shown !== String(choices)) holder.replaceChildren(...choices.map(button));
  holder.dataset.shown = choices;
  for (const each of holder.children) each.disabled = !row;
}

// On a phone, the focus would bring up a keyboard over the boards.
function takeFocus() {
  if (matchMedia("(hover: hover)").matches) byId("number").focus({ preventScroll: true });
  if (document.activeElement === byId("number")) byId("number").select();
}

function choose(row, { scroll = true } = {}) {
  chosen = row?.dataset.game ?? null;
  byId("number").value = row?.dataset.number ?? "";
  draw();
  takeFocus();
  if (scroll) row?.scrollIntoView({ block: "nearest" });
}

function say(text, failed = false) {
  byId("said").textContent = text;
  byId("said").classList.toggle("failed", failed);
}

async function post(fields, what) {
  const command = crypto.getRandomValues(new Uint32Array(3)).join("-");
  try {
    const response = await fetch(byId("desk").action, {
      method: "POST",
      headers: { "HX-Request": "true", "X-CSRF-Token": byId("desk").dataset.csrf },
      body: new URLSearchParams({ ...fields, command }),
      signal: AbortSignal.timeout(15_000),
    });
    if (response.status >= 500 && response.status !== 503) throw new Error(response.statusText);
    if (response.status === 401) return location.reload();
    tell(await response.text());
    say(`${response.ok ? "Saved" : "Not saved"}: ${what}`, !response.ok);
    return response.ok;
  } catch {
    alarm(`No answer came for ${what}. Check it, and enter it again.`);
    say(`No answer: ${what}`, true);
    return false;
  }
}

function send(fields, label) {
  const row = byId(`game-${fields.game}`);
  const what = row ? `${row.dataset.number}. ${nameIn(row, "first")} ${label} ${nameIn(row, "second")}` : label;
  sending.add(fields.game);
  outbox = outbox.then(async () => {
    const saved = await post(fields, what);
    const shown = Object.assign(document.createElement("b"), { textContent: label });
    if (saved) document.querySelector(`#game-${fields.game} .result`)?.replaceChildren(shown);
    sending.delete(fields.game);
    draw();
    if (!sending.size) refresh();
  });
}

function enter(row, result, options) {
  const [, label] = choicesFor(row).find(([each]) => each === result);
  send({ game: row.dataset.game, result }, label);
  const all = rows();
  const at = all.indexOf(row);
  choose([...all.slice(at), ...all.slice(0, at)].find(isOpen), options);
}

function onKey(event) {
  const inNumber = event.target.id === "number";
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (!inNumber && event.target.closest("input, textarea, select, #tray")) return;
  const row = chosenRow();
  // By Shift and not by case, so that Caps Lock does not turn wins into forfeits.
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const choice = choicesFor(row).find(([, , keys]) => key.length === 1 && keys.includes(key));
  if (/^[0-9]$/.test(event.key)) {
    if (!inNumber) byId("number").focus({ preventScroll: true });
  } else if (inNumber && ["ArrowDown", "ArrowUp"].includes(event.key)) {
    event.preventDefault();
    const all = rows();
    choose(all[all.indexOf(row) + (event.key === "ArrowDown" ? 1 : -1)] ?? row);
  } else if (inNumber && event.key === "Tab" && !event.shiftKey && document.querySelector(".clash")) {
    event.preventDefault();
    document.querySelector(".clash [data-dismiss]").focus();
  } else if (inNumber && key.length === 1) {
    event.preventDefault();
    if (choice && row && !event.repeat) enter(row, choice[0]);
  }
}

function onClick(event) {
  const pressed = event.target.closest("#choices button, .quick button");
  const row = event.target.closest("tr[data-game]");
  // The second click of a double click would land on the next board.
  if (pressed && !row && event.detail < 2) enter(chosenRow(), pressed.value);
  else if (pressed && row && isOpen(row)) enter(row, pressed.value, { scroll: false });
  else if (row && !event.target.closest("a, button")) choose(row, { scroll: false });
  else if (event.target.closest("[data-dismiss]")) takeFocus();
}

function onSubmit(event) {
  if (event.target.id === "desk") {
    event.preventDefault();
    chosenRow()?.querySelector("[data-open]").click();
  } else if (event.target.matches("[data-settle]")) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    event.target.closest(".notice").remove();
    send(fields, event.target.dataset.settle);
    takeFocus();
  }
}

function onNumber() {
  const number = String(Number(byId("number").value));
  chosen = rows().find((row) => row.dataset.number === number)?.dataset.game ?? null;
  draw();
  chosenRow()?.scrollIntoView({ block: "nearest" });
}

function onRefreshed() {
  if (chosen && !chosenRow()) {
    chosen = null;
    byId("number").value = "";
    say("The boards have changed. Choose one again.", true);
  }
  draw();
}

if (byId("desk")) {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("refreshed", onRefreshed);
  byId("number").addEventListener("input", onNumber);
  byId("number").addEventListener("focus", ({ target }) => target.select());
  addEventListener("beforeunload", (event) => sending.size && event.preventDefault());
  choose(rows().find(isOpen), { scroll: false });
}
