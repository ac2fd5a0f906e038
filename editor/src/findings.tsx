// Mistakes, each with its fix.

import type { FindingView } from "./protocol";
import { capitalised, send } from "./store";

export function worstOf(findings: FindingView[]): string | undefined {
  return ["error", "warning"].find((severity) => findings.some((found) => found.severity === severity));
}

export function Findings({ findings }: { findings: FindingView[] }) {
  return (
    <>
      {findings.map(({ severity, message, help, excerpts: [place], fix }) => (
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
