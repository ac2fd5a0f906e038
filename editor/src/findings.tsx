// Mistakes, each with its fix.

import type { Doubt, FindingView, State } from "./protocol";
import { capitalised, edit, send } from "./store";

export function allFindings({ findings, tiles, boards }: State["view"]): FindingView[] {
  return [findings, ...[...tiles, ...boards].map((owner) => owner.findings)].flat();
}

export function worstOf(findings: FindingView[]): string | undefined {
  return ["error", "warning"].find((severity) => findings.some((found) => found.severity === severity));
}

export function Findings({ findings }: { findings: FindingView[] }) {
  // Several rules can have one fault, which is then told once.
  const distinct = findings.filter(
    ({ message, fix }, index) => fix || findings.findIndex((other) => other.message === message) === index,
  );
  return (
    <>
      {distinct.map(({ severity, message, help, excerpts: [place], fix }) => (
        <div key={`${message}${place?.line}`} class={`finding ${severity}`}>
          <b>{capitalised(message)}</b>
          {help.map((line) => (
            <p key={line}>{line}</p>
          ))}
          {place && <small>{`${place.file.split("/").at(-1)}, line ${place.line}`}</small>}
          {fix && (
            <button type="button" class="primary" onClick={() => send(() => ({ ask: "fix", fix }))}>
              Fix it
            </button>
          )}
        </div>
      ))}
    </>
  );
}

/** What a painting left unclear. */
export function Doubts({ tile, doubts }: { tile: string; doubts: Doubt[] }) {
  const own = doubts.filter((doubt) => doubt.tile === tile);
  if (own.length === 0) return null;
  return (
    <div class="finding warning">
      {own.map(({ question }) => (
        <p key={question}>{capitalised(question)}</p>
      ))}
      <button type="button" onClick={() => edit({ do: "confirm", tile })}>
        It is right now
      </button>
    </div>
  );
}
