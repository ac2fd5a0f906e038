// The files of WebAssembly, and where a browser keeps them.

export type ModuleName = "editor" | "maker" | "typesetter";

/** Each module's file, whose name changes with what it holds. The build fills this in. */
declare const MODULES: Record<ModuleName, string>;

/** Other sites can share this one's origin, and so its caches. */
export const CACHE_PREFIX = `tilewright ${new URL(".", location.href).pathname} `;
export const MODULE_CACHE = `${CACHE_PREFIX}modules`;

export const fileOf = (name: ModuleName) => MODULES[name];

export const isCurrent = ({ url }: Request) => Object.values(MODULES).some((file) => url.endsWith(`/${file}`));
