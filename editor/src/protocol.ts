// Generated from protocol.schema.json by build.sh.

export type Errand =
  | {
      to: "answer";
      request: Request;
    }
  | {
      to: "unzip";
      name: string;
      bytes: string;
    }
  | {
      to: "zip";
    }
  | {
      to: "share";
      tile?: string | null;
    };
/**
 * Files and pictures go as Base64.
 */
export type Request =
  | {
      ask: "state";
      seen?: string | null;
    }
  | {
      ask: "edit";
      version: string;
      command: Command;
    }
  | {
      ask: "type";
      file: string;
      version: string;
      text: string;
    }
  | {
      ask: "fix";
      fix: Fix;
    }
  | {
      ask: "undo";
    }
  | {
      ask: "redo";
    }
  | {
      ask: "drop";
      onto: Target;
      name: string;
      bytes: string;
    }
  | {
      ask: "scene";
      tile: string;
      theme: string;
    }
  | {
      ask: "picture";
      name: string;
      theme: string;
    }
  | {
      ask: "play";
      play: Play;
      theme: string;
    }
  | {
      ask: "save-board";
      play: Play;
      name: string;
    }
  | {
      ask: "delete-board";
      file: string;
    }
  | {
      ask: "make";
      job: Job;
    }
  | {
      ask: "start-page";
    }
  | {
      ask: "create";
      name: string;
      from: Model;
    }
  | {
      ask: "open";
      path: string;
    };
/**
 * An edit to the pack's TOML. Tiles go by their ids.
 */
export type Command =
  | {
      do: "credit";
      name: string;
      description: string;
      authors: string[];
    }
  | {
      do: "add";
      shape: string;
    }
  | {
      do: "copy";
      tile: string;
    }
  | {
      do: "mirror";
      tile: string;
    }
  | {
      do: "borrow";
      from: string;
    }
  | {
      do: "delete";
      tile: string;
    }
  | {
      do: "rename";
      tile: string;
      id: string;
    }
  | {
      do: "describe";
      tile: string;
      name: string;
      note: string;
    }
  | {
      do: "count";
      tile: string;
      count: number;
    }
  | {
      do: "remove-painting";
      tile: string;
    }
  | {
      do: "confirm";
      tile: string;
    }
  | {
      do: "draw";
      tile: string;
      gesture: Gesture;
    }
  | {
      do: "declare";
      invention: Invention;
    }
  | {
      do: "redeclare";
      invention: Invention;
    }
  | {
      do: "undeclare";
      invention: Invention;
    };
/**
 * Something done on a tile's picture.
 */
export type Gesture =
  | {
      is: "set-side";
      side: number;
      parts: string[];
    }
  | {
      is: "join";
      from: Grip;
      to: Grip;
      line?: string | null;
      crossing?: Crossing | null;
    }
  | {
      is: "separate";
      from: Grip;
      to: Grip;
      kind: SeparatorKind;
    }
  | {
      is: "place-site";
      kind: string;
      /**
       * @minItems 2
       * @maxItems 2
       */
      at: [number, number];
    }
  | {
      is: "place-mark";
      kind: string;
      /**
       * @minItems 2
       * @maxItems 2
       */
      at: [number, number];
    }
  | {
      is: "move";
      thing: Thing;
      /**
       * @minItems 2
       * @maxItems 2
       */
      to: [number, number];
    }
  | {
      is: "straighten";
      thing: Thing;
    }
  | {
      is: "remove";
      thing: Thing;
    }
  | {
      is: "set-level";
      segment: number;
      crossing?: Crossing | null;
    }
  | {
      is: "set-claimable";
      segment: number;
      claimable: boolean;
    };
/**
 * Something on a tile, by its index among its like.
 */
export type Thing =
  | {
      is: "side";
      index: number;
    }
  | {
      is: "corner";
      index: number;
    }
  | {
      is: "segment";
      index: number;
    }
  | {
      is: "site";
      index: number;
    }
  | {
      is: "separator";
      index: number;
    }
  | {
      is: "mark";
      index: number;
    }
  | {
      is: "farm";
      index: number;
    };
/**
 * How one thing gets past another.
 */
export type Crossing = ("bridge" | "tunnel" | "viaduct") | "through";
/**
 * What divides the farms: `trees`, `bushes`, `cliff`, `wall`, or `touch`, where the two things themselves meet.
 */
export type SeparatorKind = "trees" | "bushes" | "cliff" | "wall" | "touch";
export type Sort =
  | {
      is: "terrain";
      like: string;
      texture: Texture;
    }
  | {
      is: "mark";
      on: string;
      look?: Look | null;
    };
/**
 * The landscape of a declared terrain: `trees`, `rocks`, `waves`, `reeds`, `dunes`, `crops`, `ruts` or none (`plain`).
 */
export type Texture = "plain" | "trees" | "rocks" | "waves" | "crops" | "reeds" | "dunes" | "ruts";
/**
 * A small picture that every theme can draw. `tilewright looks` shows them all.
 */
export type Look =
  | "acrobats"
  | "anchor"
  | "barn"
  | "barrel"
  | "beehive"
  | "big-top"
  | "boat"
  | "campfire"
  | "castle"
  | "cathedral"
  | "cave"
  | "chapel"
  | "chest"
  | "cloth"
  | "compass-rose"
  | "cow"
  | "crop-circle"
  | "crown"
  | "dragon"
  | "fair"
  | "fish"
  | "frog"
  | "gem"
  | "glider"
  | "gold"
  | "grain"
  | "heron"
  | "hill"
  | "hut"
  | "inn"
  | "key"
  | "labyrinth"
  | "lighthouse"
  | "market"
  | "mill"
  | "mushroom"
  | "orchard"
  | "pigs"
  | "portal"
  | "sheep"
  | "shield"
  | "ship"
  | "shrine"
  | "siege-camp"
  | "skull"
  | "star"
  | "swan"
  | "sword"
  | "vineyard"
  | "volcano"
  | "watchtower"
  | "water-tower"
  | "well"
  | "wizard-hat"
  | "wolf";
/**
 * A colour, written as `#rrggbb` or `#rgb`.
 */
export type Color = string;
/**
 * What a picture is for.
 */
export type Target =
  | {
      is: "tile";
      tile: string;
    }
  | {
      is: "sheet";
      /**
       * @minItems 2
       * @maxItems 2
       */
      grid?: [number, number] | null;
    }
  | {
      is: "back";
    };
export type TableMove =
  | {
      is: "draw";
    }
  | {
      is: "lay";
      tile: string;
      /**
       * @minItems 2
       * @maxItems 2
       */
      at: [number, number];
      rotation: number;
      player?: number | null;
    }
  | {
      is: "deploy";
      node: number;
      figure: string;
    }
  | {
      is: "recall";
      node: number;
    }
  | {
      is: "escape";
      node: number;
    }
  | {
      is: "pass";
    }
  | {
      is: "end";
    };
export type Product =
  "sheets" | "rulebook" | "page" | "playtest" | "json" | "jcloisterzone" | "tts" | "tiled" | "release";
/**
 * A named paper, or a width and a height such as "200x280" (millimetres) or "12x18in".
 */
export type Paper = string;
/**
 * A language's code, such as "en", "de", "cs" or "pt-BR".
 */
export type LanguageCode = string;
/**
 * What a new pack begins as.
 */
export type Model =
  | ("empty" | "starter")
  | {
      bundled: string;
    };
export type Answer =
  | {
      is: "state";
      state: State;
      tile?: string | null;
      notice?: string | null;
    }
  | {
      is: "unchanged";
    }
  | {
      is: "refused";
      refusal: Refusal;
    }
  | {
      is: "scene";
      scene?: Scene | null;
    }
  | {
      is: "picture";
      svg: string;
    }
  | {
      is: "table";
      table: TableView;
    }
  | {
      is: "file";
      name: string;
      bytes: string;
      remarks: string[];
    }
  | {
      is: "start-page";
      page: StartPage;
    };
/**
 * The page begins with the first.
 */
export type Themes = Choice[];
/**
 * The geometry of a terrain, named after the built-in terrain that has it.
 */
export type Form = "field" | "road" | "river" | "city" | "abbey";
export type Step = "choose" | "place" | "deploy" | "escape" | "over";
/**
 * A `follower`, a `big` one that counts as two, or a `pig` or `builder`, which join their owner's follower.
 */
export type FigureForm = "follower" | "big" | "pig" | "builder";

export interface Protocol {
  call: Call;
  reply: Reply;
}
/**
 * What the page says to its worker, where the browser is the host.
 */
export interface Call {
  /**
   * What the worker has not yet seen of the pack.
   */
  files: [string, string | null][];
  errand: Errand;
}
/**
 * A thing, and where on it the pointer is.
 */
export interface Grip {
  thing: Thing;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
}
export interface Invention {
  id: string;
  sort: Sort;
  color?: Color | null;
  /**
   * None where the rules say more than the form can.
   */
  points?: Points | null;
}
/**
 * For each space of a terrain, or for each mark. A farm is never completed.
 */
export interface Points {
  completed: number;
  at_the_end: number;
}
/**
 * A suggested change to one file.
 */
export interface Fix {
  file: string;
  /**
   * Of the text that it is for.
   */
  version: string;
  /**
   * Each is a range of bytes, and what takes its place.
   */
  edits: [number, number, string][];
}
export interface Play {
  /**
   * For each player, whether the computer plays.
   */
  computers: boolean[];
  /**
   * Shuffles the deck. Without one, tiles are laid freely.
   */
  seed?: number | null;
  moves: TableMove[];
  /**
   * The tile whose places are wanted, where there is a choice.
   */
  holding?: string | null;
  /**
   * Who would lay it, when tiles are laid freely. Nobody lays scenery.
   */
  player?: number | null;
}
export interface Job {
  make: Product;
  /**
   * By its name.
   */
  theme: string;
  paper: Paper;
  /**
   * Whether the sheets have backs.
   */
  backs: boolean;
  language: LanguageCode;
  /**
   * For Tabletop Simulator: the web folder that will hold the pictures.
   */
  base_url?: string | null;
}
export interface Reply {
  answer: Answer;
  /**
   * What the page must now keep.
   */
  files: [string, string | null][];
}
export interface State {
  version: string;
  view: SnapshotView;
  palette: Palette;
  /**
   * The pack's main file comes first.
   */
  files: TextFile[];
  doubts: Doubt[];
  can_undo: boolean;
  can_redo: boolean;
}
/**
 * What the page is told. `web/types.js` describes the same.
 */
export interface SnapshotView {
  pack: About;
  findings: FindingView[];
  tiles: SlotView[];
  boards: Board[];
  themes: Themes;
  can_print: boolean;
  /**
   * Whether some tiles may yet turn out to have no picture.
   */
  is_drawing: boolean;
}
/**
 * A pack's identity and credits.
 */
export interface About {
  /**
   * The name by which boards and other packs refer to it.
   */
  id: string;
  /**
   * Its title.
   */
  name: string;
  /**
   * The designer's own version number.
   */
  version?: string | null;
  /**
   * What it is, with its credits and notes.
   */
  description?: string | null;
  /**
   * Who made it.
   */
  authors: string[];
  /**
   * The terms on which others may use it.
   */
  license?: string | null;
}
export interface FindingView {
  severity: string;
  /**
   * A file that cannot be read has no code.
   */
  code?: string | null;
  message: string;
  /**
   * The place at fault comes first.
   */
  excerpts: Excerpt[];
  help: string[];
  fix?: Fix | null;
}
/**
 * One line of a file, with a part of it marked.
 */
export interface Excerpt {
  file: string;
  line: number;
  column: number;
  before: string;
  marked: string;
  after: string;
  label?: string | null;
}
/**
 * A slot as the page gets it.
 */
export interface SlotView {
  id: string;
  repeat: number;
  caption?: Caption | null;
  picture?: string | null;
  /**
   * Whether the picture is from an earlier save.
   */
  is_stale: boolean;
  findings: FindingView[];
}
export interface Caption {
  name?: string | null;
  note?: string | null;
  count: number;
  shape: string;
  columns: number;
  rows: number;
  edges: string;
  is_start: boolean;
}
export interface Board {
  file: string;
  /**
   * From the last time that it could be played.
   */
  game?: Example | null;
  is_stale: boolean;
  findings: FindingView[];
}
export interface Example {
  title: string;
  picture: string;
  /**
   * The score sheet, as escaped HTML.
   */
  points: string;
}
export interface Choice {
  /**
   * A bundled name, or a file's path.
   */
  name: string;
  key: string;
}
export interface Palette {
  terrains: TerrainView[];
  sites: string[];
  marks: string[];
  looks: Look[];
  inventions: Invention[];
  /**
   * The tiles of the packs that it requires.
   */
  borrowable: DesignView[];
  languages: string[];
  /**
   * Changes when the picture of a site or mark does.
   */
  revision?: string | null;
}
export interface TerrainView {
  id: string;
  like: Form;
  /**
   * Only a declared terrain has one of its own.
   */
  color?: string | null;
}
/**
 * A design of any pack in the game.
 */
export interface DesignView {
  /**
   * As `pack/tile`.
   */
  name: string;
  picture: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: [number, number];
}
export interface TextFile {
  /**
   * From the pack's folder.
   */
  path: string;
  /**
   * As findings name it.
   */
  name: string;
  text: string;
  version: string;
}
export interface Doubt {
  tile: string;
  question: string;
}
/**
 * Why an edit is not made.
 */
export interface Refusal {
  reason: string;
  /**
   * With any of these, the same gesture would do.
   */
  crossings: Crossing[];
}
export interface Scene {
  sides: SideView[];
  corners: CornerView[];
  /**
   * The lowest first. There are none if the tile has no picture.
   */
  things: ThingView[];
  is_painted: boolean;
}
export interface SideView {
  name: string;
  parts: string[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  from: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  to: [number, number];
}
export interface CornerView {
  name: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
}
export interface ThingView {
  thing: Thing;
  title: string;
  words: string;
  /**
   * SVG path data, in thousandths of a side.
   */
  outline: string;
  /**
   * Where to take hold of it without a pointer.
   *
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  /**
   * Whether it has been moved or bent.
   */
  is_moved: boolean;
  /**
   * Only for a segment.
   */
  segment?: SegmentView | null;
}
export interface SegmentView {
  is_line: boolean;
  is_claimable: boolean;
  crossing?: Crossing | null;
  /**
   * How many of its ends are on the rim.
   */
  sides: number;
}
export interface TableView {
  /**
   * Those that were legal, and then those that needed nobody's choice.
   */
  moves: TableMove[];
  /**
   * Why the next of the page's moves was not made.
   */
  refusal?: string | null;
  step: Step;
  /**
   * Whose turn it is.
   */
  player?: number | null;
  players: PlayerView[];
  tiles: LaidView[];
  figures: FigureView[];
  /**
   * The tiles from which the player may choose.
   */
  hand: DesignView[];
  holding?: DesignView | null;
  places: PlaceView[];
  choices: ChoiceView[];
  log: string[];
  pile: number;
}
export interface PlayerView {
  name: string;
  points: number;
  /**
   * Their figures and counters, in words.
   */
  holds: string[];
}
export interface LaidView {
  design: DesignView;
  /**
   * From the tile to the table, as SVG's `matrix` takes it.
   *
   * @minItems 6
   * @maxItems 6
   */
  matrix: [number, number, number, number, number, number];
}
export interface FigureView {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  player: number;
  name: string;
  like: FigureForm;
  lies_down: boolean;
}
export interface PlaceView {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  rotation: number;
  /**
   * @minItems 6
   * @maxItems 6
   */
  matrix: [number, number, number, number, number, number];
  spaces: [number, number][];
}
/**
 * Something that could be done with a figure. One that is not legal can be tried, to hear why.
 */
export interface ChoiceView {
  made: TableMove;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  words: string;
  is_legal: boolean;
}
export interface StartPage {
  bundled: string[];
  recent: string[];
  /**
   * Where new packs are put.
   */
  folder: string;
}
