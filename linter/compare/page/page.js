"use strict";
const byId = (id) => document.getElementById(id);
// Without underscores, so that `can_take` finds `canTake`.
const plain = (text) => text.toLowerCase().replaceAll("_", "");
const sections = [...document.querySelectorAll("section")].map((section) => ({
  section,
  line: byId(section.id.replace("files", "overview")),
  rows: [...section.querySelectorAll("details")].map((row) => ({
    row,
    text: plain([section.querySelector("h2"), ...row.querySelectorAll(".name")].map((e) => e.textContent).join(" ")),
  })),
}));
const rows = sections.flatMap((one) => one.rows.map(({ row }) => row));

function filter() {
  const words = plain(byId("search").value).split(/\s+/);
  const status = byId("status").value;
  for (const { section, line, rows } of sections) {
    for (const { row, text } of rows) {
      row.hidden = (status && row.dataset.status !== status) || !words.every((word) => text.includes(word));
    }
    section.hidden = rows.every(({ row }) => row.hidden);
    if (line) line.hidden = section.hidden;
  }
  byId("count").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

byId("search").addEventListener("input", filter);
byId("status").addEventListener("change", filter);
byId("expand").addEventListener("click", () => rows.forEach((row) => (row.open ||= !row.hidden)));
byId("collapse").addEventListener("click", () => rows.forEach((row) => (row.open = false)));
filter();
