// Errors and warnings, each with its line of source and its advice.

/** @import { Excerpt, Finding } from "./types.js" */
import { fill, make } from "./dom.js";

/** Nobody reads more than this in one place, and each one slows the page. */
const MOST_SHOWN = 50;

/**
 * @param {HTMLElement} element
 * @param {Finding[]} findings
 */
export function showFindings(element, findings) {
  const more = findings.length - MOST_SHOWN;
  fill(element, findings, () => [
    ...findings.slice(0, MOST_SHOWN).map(finding),
    ...(more > 0 ? [make("p", "hint", ...withCode(`And ${more} more, which \`tilewright check\` lists.`))] : []),
  ]);
}

/**
 * @param {Finding[]} findings
 * @returns {Finding["severity"] | null}
 */
export function worstOf(findings) {
  return findings.some((found) => found.severity === "error") ? "error" : (findings[0]?.severity ?? null);
}

/** @param {Finding} found */
function finding({ severity, code, message, excerpts, help }) {
  const badge = make("span", "badge", code ? `${severity}: ${code}` : severity);
  if (code) badge.title = `"tilewright explain ${code}" says more`;
  const element = make(
    "div",
    `finding ${severity}`,
    make("p", "message", badge, " ", ...withCode(message)),
    ...excerpts.map((place, index) => excerpt(place, index > 0 && place.file === excerpts[0]?.file)),
    ...help.map((advice) => make("p", "help", make("b", "", "help: "), ...withCode(advice))),
  );
  element.tabIndex = -1;
  return element;
}

/**
 * @param {Excerpt} place
 * @param {boolean} isFileNamedAbove
 */
function excerpt({ file, line, column, before, marked, after, label }, isFileNamedAbove) {
  const position = isFileNamedAbove ? `line ${line}` : `${file}:${line}:${column}`;
  const where = make("p", "place", position, ...(label ? [" · ", ...withCode(label)] : []));
  const source = before + marked + after ? [make("pre", "", before, make("mark", "", marked), after)] : [];
  return make("div", "excerpt", where, ...source);
}

/**
 * Sets what is between backticks as code.
 * @param {string} text
 */
function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", "", part) : part));
}
