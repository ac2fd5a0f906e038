// The table itself: its tiles and figures, and where the next may go.

import { useRef, useState } from "preact/hooks";
import { TileImage } from "./pictures";
import type { ChoiceView, FigureView, PlaceView, TableView } from "./protocol";
import { type Place, placeIn, pressable } from "./widgets";

export const PLAYER_COLORS = ["#d92b2b", "#2260d8", "#f7cf1d", "#14803c", "#26262b", "#f58ac0", "#f07f13", "#8440c4"];
const FOLLOWER =
  "M0 -96C20 -96 30 -78 27 -54C55 -46 94 -32 94 -12C94 4 62 6 48 4C58 34 82 58 82 84Q82 92 72 92H28L0 48L-28 92H-72Q-82 92 -82 84C-82 58 -58 34 -48 4C-62 6 -94 4 -94 -12C-94 -32 -55 -46 -27 -54C-30 -78 -20 -96 0 -96Z";
/** In spaces. */
const MARGIN = 1.3;
const LEAST_VIEW = 5;

interface Props {
  table: TableView;
  rotation: number;
  choices: ChoiceView[];
  /** With the place that fits there, if there is one. */
  onSpace: (space: Place, place: PlaceView | undefined) => void;
  onChoice: (choice: ChoiceView) => void;
}

function Figure({ figure: { at, player, like, name, lies_down } }: { figure: FigureView }) {
  const size = like === "big" ? 0.0018 : 0.0013;
  const isHelper = like === "pig" || like === "builder";
  return (
    <g class="figure" transform={`translate(${at}) scale(${size})`} fill={PLAYER_COLORS[player]}>
      <title>{name}</title>
      {isHelper ? <circle r="80" /> : <path d={FOLLOWER} transform={lies_down ? "rotate(-90)" : ""} />}
      {name !== like || isHelper ? <text>{name.charAt(0).toUpperCase()}</text> : null}
    </g>
  );
}

function viewBox({ tiles }: TableView): string {
  const corners = tiles.flatMap(({ design: { size }, matrix }) =>
    [[0, 0], size].map(([x, y]) => new DOMPoint(x, y).matrixTransform(new DOMMatrix(matrix))),
  );
  const stretch = (axis: "x" | "y") => {
    const all = corners.length ? corners.map((corner) => corner[axis]) : [0, 1];
    const [least, most] = [Math.min(...all), Math.max(...all)];
    const length = Math.max(most - least + 2 * MARGIN, LEAST_VIEW);
    return [(least + most - length) / 2, length];
  };
  const [[x, width], [y, height]] = [stretch("x"), stretch("y")];
  return `${x} ${y} ${width} ${height}`;
}

export function Felt({ table, rotation, choices, onSpace, onChoice }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const [over, setOver] = useState<Place | null>(null);
  const spaceAt = (event: MouseEvent): Place => {
    const [x, y] = svg.current ? placeIn(svg.current, event) : [0, 0];
    return [Math.floor(x), Math.floor(y)];
  };
  /** In the chosen rotation, or else the next in which the tile fits. */
  const placeAt = (space: Place) => {
    const there = table.places.filter(({ spaces }) => spaces.some((own) => `${own}` === `${space}`));
    const turns = (place: PlaceView) => (place.rotation - rotation + 360) % 360;
    return there.sort((one, other) => turns(one) - turns(other))[0];
  };
  const spaces = new Map(table.places.flatMap(({ spaces }) => spaces).map((space) => [`${space}`, space]));
  const ghost = over && placeAt(over);
  const last = table.tiles.at(-1);
  return (
    <svg
      ref={svg}
      class="felt"
      viewBox={viewBox(table)}
      aria-label="The table"
      onPointerMove={(event) => `${spaceAt(event)}` !== `${over}` && setOver(spaceAt(event))}
      onPointerLeave={() => setOver(null)}
      onClick={(event) => table.holding && onSpace(spaceAt(event), placeAt(spaceAt(event)))}
    >
      {table.tiles.map(({ design, matrix }) => (
        <g key={`${matrix}`} class="laid" transform={`matrix(${matrix})`}>
          <TileImage name={design.picture} size={design.size} />
        </g>
      ))}
      {last && (
        <rect
          class="last"
          transform={`matrix(${last.matrix})`}
          width={last.design.size[0]}
          height={last.design.size[1]}
        />
      )}
      {ghost && table.holding && (
        <g class="ghost" transform={`matrix(${ghost.matrix})`}>
          <TileImage name={table.holding.picture} size={table.holding.size} />
        </g>
      )}
      {[...spaces].map(([name, space]) => (
        <rect
          key={name}
          class="place"
          x={space[0] + 0.05}
          y={space[1] + 0.05}
          width="0.9"
          height="0.9"
          rx="0.06"
          onFocus={() => setOver(space)}
          {...pressable(`Lay it at ${name}`, () => onSpace(space, placeAt(space)))}
        />
      ))}
      {table.figures.map((figure) => (
        <Figure key={`${figure.at}`} figure={figure} />
      ))}
      {choices.map((choice) => (
        <circle
          key={JSON.stringify(choice.made)}
          class={choice.is_legal ? "choice" : "choice barred"}
          cx={choice.at[0]}
          cy={choice.at[1]}
          r="0.11"
          onClick={() => onChoice(choice)}
          {...pressable(`${choice.made.is === "deploy" ? "Set on" : "Take back from"} ${choice.words}`, () =>
            onChoice(choice),
          )}
        >
          <title>{choice.words}</title>
        </circle>
      ))}
    </svg>
  );
}
