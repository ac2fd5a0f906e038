// What follows the `#` in the site's address. A browser sends that to no server.

/** As `browser/zips.rs` has it, in letters. */
const LONGEST_ZIP = 30_000;

const place = () => location.origin + location.pathname;

/** Links are posted and stay, so every later release must read this form. */
export const linkTo = (zip: string) =>
  `${place()}#zip=${zip.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;

/** The zip in the address, as Base64. */
export function linkedZip(): string | undefined {
  // A link in a sentence may take its full stop or bracket along.
  const letters = location.hash.match(/^#zip=([\w-]*)/)?.[1];
  if (letters === undefined) return;
  if (letters.length > LONGEST_ZIP) throw new Error("this link is longer than any that Tilewright makes");
  const padding = "=".repeat(-letters.length & 3);
  return letters.replaceAll("-", "+").replaceAll("_", "/") + padding;
}

export const rememberedPack = () => location.hash.match(/^#pack=(\d+)$/)?.[1];

/** So that a reload opens this pack, and not a second copy of a link's. */
export const remember = (id?: string) => history.replaceState(null, "", id ? `#pack=${id}` : place());
