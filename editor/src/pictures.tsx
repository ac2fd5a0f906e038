// Pictures, fetched once for each theme.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "./host";
import { chosenTile, listen, now, shownTheme } from "./store";

/** Beyond this, the oldest are let go. */
const MOST_KEPT = 1500;
const pictures = new Map<string, Promise<string | undefined>>();

function fetchPicture(name: string, theme: string, revision: string): Promise<string | undefined> {
  const id = `${theme}/${name}/${revision}`;
  const picture =
    pictures.get(id) ??
    ask({ ask: "picture", name, theme }).then((answer) => {
      if (answer?.is === "picture") return URL.createObjectURL(new Blob([answer.svg], { type: "image/svg+xml" }));
      pictures.delete(id);
    });
  pictures.delete(id);
  pictures.set(id, picture);
  for (const [oldest, address] of pictures) {
    if (pictures.size <= MOST_KEPT) break;
    pictures.delete(oldest);
    address.then((url) => url && URL.revokeObjectURL(url));
  }
  return picture;
}

// The easel's picture is painted while the rest of the page is brought up to date.
listen((known) => {
  const name = chosenTile(known)?.picture;
  if (name) fetchPicture(name, shownTheme(known).key, "");
});

/** The earlier picture stays until the new one has come. */
export function usePicture(name: string | null | undefined): string | undefined {
  const [address, setAddress] = useState<string>();
  const theme = shownTheme(now()).key;
  // A key stands for one picture, but a mark or site can be given another.
  const revision = /^(mark|site):/.test(name ?? "") ? (now().state?.palette.revision ?? "") : "";
  useLayoutEffect(() => {
    let isWanted = true;
    if (name) fetchPicture(name, theme, revision).then((url) => isWanted && setAddress(url));
    else setAddress(undefined);
    return () => {
      isWanted = false;
    };
  }, [name, theme, revision]);
  return address;
}

/** It is asked for only once it is in sight, so that a long list does not hold up the easel. */
export function Picture({ name, class: className = "" }: { name: string | null | undefined; class?: string }) {
  const [frame, [isSeen, setSeen]] = [useRef<HTMLSpanElement>(null), useState(false)];
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((all) => all.some((it) => it.isIntersecting) && setSeen(true));
    if (frame.current && !isSeen) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [isSeen]);
  const address = usePicture(isSeen ? name : null);
  return (
    <span ref={frame} class={`picture ${className}`}>
      {address && <img src={address} alt="" draggable={false} />}
    </span>
  );
}

/** In an SVG whose unit is a side. */
export function TileImage({ name, size: [width, height] }: { name?: string | null; size: number[] }) {
  const address = usePicture(name);
  return address ? <image href={address} width={width} height={height} /> : null;
}
