// What the site adds to the page: where a pack is kept, and its ways in and out.

import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../protocol";
import { capitalised, chosenTile, send, tell, useKnown } from "../store";
import { Dialog, FileButton } from "../widgets";
import { type Entry, entries } from "./database";
import { hasFolders } from "./folder";
import { deletePack, downloadZip, keeping, openFile, openFolder, saveToFolder, share } from "./host";
import { linkTo } from "./links";

function Link({ tile }: { tile: string | null }) {
  const [[answer, setAnswer], [isCopied, setCopied]] = [useState<Answer | undefined>(undefined), useState(false)];
  useEffect(() => void share(tile).then(setAnswer), [tile]);
  const link = answer?.is === "file" && linkTo(answer.bytes);
  return (
    <section class="form">
      <h3>{tile ? `The tile ${tile}` : "The whole pack"}</h3>
      {link && (
        <div class="row link">
          <input readOnly aria-label="Link" value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
          {navigator.clipboard && (
            <button
              type="button"
              onClick={() =>
                navigator.clipboard.writeText(link).then(
                  () => setCopied(true),
                  (error) => tell(error.message, true),
                )
              }
            >
              {isCopied ? "Copied" : "Copy"}
            </button>
          )}
        </div>
      )}
      {link && <p class="hint">{`${link.length.toLocaleString("en")} letters. ${answer.remarks.join(" ")}`}</p>}
      {answer?.is === "refused" && <p role="alert">{capitalised(answer.refusal.reason)}</p>}
    </section>
  );
}

function whereKept({ folder, changed, zipped }: Entry): [risk: "none" | "some", words: string] {
  if (folder) return ["none", `Saved in the folder ${folder.name} as you go.`];
  if (zipped === changed) return ["none", "Kept in this browser, and in the zip that you downloaded."];
  const which = zipped ? "The only copy of your latest changes" : "The only copy";
  return ["some", `${which} is in this browser, and is lost if its data is cleared.`];
}

export function Keeping() {
  const [{ entry, isFull }, known, [isSharing, setSharing]] = [keeping.useValue(), useKnown(), useState(false)];
  if (!entry) return null;
  const [[risk, words], tile] = [whereKept(entry), chosenTile(known)?.id];
  return (
    <div class="keeping row" data-risk={isFull ? "full" : risk}>
      <p>{isFull ? "This browser's storage is full, and a change was not made. Download the zip." : words}</p>
      <button type="button" onClick={downloadZip}>
        Download zip
      </button>
      {hasFolders && !entry.folder && (
        <button type="button" onClick={() => saveToFolder(known.state?.view.pack.id || "pack")}>
          Save to a folder…
        </button>
      )}
      <button type="button" onClick={() => setSharing(true)}>
        Share…
      </button>
      {isSharing && (
        <Dialog title="Share as a link" onClose={() => setSharing(false)}>
          <p>The link itself holds it, as it is now. Whoever opens it gets a copy to change.</p>
          {tile && <Link tile={tile} />}
          <Link tile={null} />
        </Dialog>
      )}
    </div>
  );
}

export function Ways() {
  const [[packs, setPacks], [doomed, setDoomed]] = [useState<Entry[]>([]), useState<Entry | null>(null)];
  const { start } = useKnown();
  useEffect(() => void entries().then(setPacks, (error) => tell(error.message, true)), [start]);
  return (
    <>
      <div class="row">
        <FileButton accept=".zip,.toml" onFile={openFile}>
          Open a zip or a pack.toml…
        </FileButton>
        {hasFolders && (
          <button type="button" onClick={openFolder}>
            Open a folder…
          </button>
        )}
      </div>
      <p class="hint">Packs are kept in this browser. Nothing is sent anywhere.</p>
      {packs.length > 0 && <h2>Your packs</h2>}
      <div class="recent">
        {packs.map((pack) => (
          <div class="row" key={pack.id}>
            <button type="button" onClick={() => send(() => ({ ask: "open", path: pack.id }))}>
              <b>{pack.name || "No name"}</b>
              <small>
                {pack.folder
                  ? `In the folder ${pack.folder.name}`
                  : `${pack.link ? "From a link" : "In this browser"}, ${new Date(pack.changed).toLocaleString()}`}
              </small>
            </button>
            <button type="button" onClick={() => (pack.folder ? deletePack(pack.id) : setDoomed(pack))}>
              {pack.folder ? "Forget" : "Delete…"}
            </button>
          </div>
        ))}
      </div>
      <a class="hint" href="licenses.txt">
        Licences
      </a>
      {doomed && (
        <Dialog title={`Delete ${doomed.name}?`} onClose={() => setDoomed(null)}>
          <p>
            {whereKept(doomed)[0] === "some" ? "No zip of it, as it is now, has been downloaded." : "Its zip stays."}{" "}
            This cannot be undone.
          </p>
          <button type="button" onClick={() => [deletePack(doomed.id), setDoomed(null)]}>
            Delete it
          </button>
        </Dialog>
      )}
    </>
  );
}
