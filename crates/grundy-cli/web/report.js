// What the server says about a position, or against a program.

import { Failure } from "./api.js";
import { byId, make, parseSvg } from "./dom.js";

/** @import {Fault, Solution} from "./api.js" */

/** A longer value is set in smaller type. */
const SHORT_VALUE = 14;

/** Paragraphs without indents or columns are prose, which a narrow page may wrap anew. @param {string[]} lines */
function paragraphs(lines) {
  return lines
    .join("\n")
    .split("\n\n")
    .map((text) => make("pre", { className: /^ | {2}/m.test(text) ? "" : "prose" }, text));
}

/** @param {Solution} solution */
export function showReport({ value, outcome, verdict, parts, notes, explanation, thermograph }) {
  const headline = value ?? (outcome === "D" ? "Draw" : `${outcome}-position`);
  byId("value").textContent = headline;
  byId("value").classList.toggle("long", headline.length > SHORT_VALUE);
  byId("verdict").textContent = verdict.charAt(0).toUpperCase() + verdict.slice(1);
  byId("parts").hidden = parts.length < 2;
  byId("parts").replaceChildren(
    ...parts.map(({ text, value }) =>
      make("li", {}, make("code", { title: text }, text), make("b", {}, value ?? "")),
    ),
  );
  byId("notes").replaceChildren(...notes.map((note) => make("li", {}, note)));
  byId("why").hidden = explanation.length === 0;
  byId("explanation").replaceChildren(
    ...explanation.map(({ title, lines }) =>
      make("section", {}, make("h3", {}, title), ...paragraphs(lines)),
    ),
  );
  byId("heat").hidden = !thermograph;
  byId("thermograph").replaceChildren(...(thermograph ? [parseSvg(thermograph)] : []));
}

/** @param {unknown} error */
export function showError(error) {
  /** @type {Fault} */
  const fault = error instanceof Failure ? error.fault : { message: String(error) };
  const { message, line, column, before, cause, after, label, help, notes } = fault;
  const place = line ? ` (line ${line}, column ${column})` : "";
  const box = byId("error");
  box.replaceChildren(make("p", {}, make("strong", {}, `Error: ${message}`), place));
  if (typeof cause === "string") {
    const caret = `${"^".repeat(Math.max(1, [...cause].length))} ${label ?? ""}`.trimEnd();
    const indent = (before ?? "").replace(/[^\t]/gu, " ");
    box.append(
      make(
        "pre",
        {},
        before ?? "",
        make("mark", {}, cause),
        `${after ?? ""}\n${indent}`,
        make("b", {}, caret),
      ),
    );
  }
  box.append(...(notes ?? []).map((note) => make("p", {}, `Note: ${note}`)));
  if (help) box.append(make("p", {}, `Help: ${help}`));
  box.hidden = false;
  box.querySelector("mark")?.scrollIntoView({ block: "nearest", inline: "center" });
}

export function hideError() {
  byId("error").hidden = true;
}
