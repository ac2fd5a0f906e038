// What the server sends. Only the type checker reads this file.

/**
 * @typedef {object} State
 * @property {{id: string, name: string, version: string | null, description: string | null}} pack
 * @property {Finding[]} findings Those that belong to no tile and no board.
 * @property {Tile[]} tiles
 * @property {Board[]} boards
 * @property {{name: string, key: string}[]} themes
 * @property {boolean} can_print
 * @property {boolean} is_drawing
 */

/**
 * @typedef {object} Tile
 * @property {string} id
 * @property {number} repeat How many tiles before it have the same id.
 * @property {Caption | null} caption
 * @property {string | null} picture
 * @property {boolean} is_stale
 * @property {Finding[]} findings
 */

/**
 * @typedef {object} Caption
 * @property {string | null} name
 * @property {string | null} note
 * @property {number} count
 * @property {"square" | "double" | "half"} shape
 * @property {number} columns
 * @property {number} rows
 * @property {string} edges
 * @property {boolean} is_start
 */

/**
 * @typedef {object} Board
 * @property {string} file
 * @property {{title: string, picture: string, points: string} | null} game
 * @property {boolean} is_stale
 * @property {Finding[]} findings
 */

/**
 * @typedef {object} Finding
 * @property {"error" | "warning"} severity
 * @property {string | null} code
 * @property {string} message
 * @property {Excerpt[]} excerpts
 * @property {string[]} help
 */

/**
 * @typedef {object} Excerpt
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} before
 * @property {string} marked
 * @property {string} after
 * @property {string | null} label
 */

/** @typedef {{sentences: string[], spots: Spot[], wagon: string[]}} Words */

/** @typedef {{name: string, words: string, outline: string, layer: number}} Spot */

/**
 * How the reader has chosen to see the pack.
 * @typedef {object} Look
 * @property {string} theme The theme's key.
 * @property {boolean} overlay
 * @property {string} filter In small letters.
 */

export {};
