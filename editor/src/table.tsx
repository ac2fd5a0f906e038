// The page on which the pack is played.

import { useEffect, useState } from "preact/hooks";
import { Felt, PLAYER_COLORS } from "./felt";
import { ask } from "./host";
import { Picture } from "./pictures";
import type { Play, State, TableMove, TableView } from "./protocol";
import { capitalised, send, tell, update } from "./store";
import { Dialog, titled, useKeys } from "./widgets";

const SETUPS: [string, boolean[], boolean][] = [
  ["Against the computer", [false, true], true],
  ["Two, taking turns", [false, false], true],
  ["Three, taking turns", [false, false, false], true],
  ["Lay tiles freely", [false, false, false], false],
];

/** A game, and the positions before each of the person's moves. It outlives this page. */
export interface Game {
  play: Play;
  earlier: TableMove[][];
}

interface Props {
  state: State;
  theme: string;
  game: Game | null;
  onGame: (game: Game | null) => void;
}

function prompt({ step, player, players, holding, hand }: TableView, isFree: boolean): string {
  const name = titled(players[player ?? 0]?.name ?? "");
  if (step === "over") return "The game is over.";
  if (step === "deploy") return `${name}: set a figure on one of the rings, or none.`;
  if (step === "escape") return `${name}: take a figure back, or none.`;
  if (holding) return `${isFree ? "Lay it" : `${name}: lay it`} on a marked space. R turns it.`;
  return isFree || !hand.length ? "Choose a tile." : `${name}: draw, or choose a tile from your hand.`;
}

export function Table({ state, theme, game, onGame }: Props) {
  const [table, setTable] = useState<TableView | null>(null);
  const [rotation, setRotation] = useState(0);
  const [figure, setFigure] = useState("follower");
  const [isNaming, setNaming] = useState(false);
  useEffect(() => {
    let isWanted = true;
    if (!game) return setTable(null);
    ask({ ask: "play", play: game.play, theme }).then((answer) => {
      if (!isWanted) return;
      if (answer?.is === "refused") tell(answer.refusal.reason, true);
      if (answer?.is !== "table") return;
      setTable(answer.table);
      if (answer.table.refusal) tell(`Not allowed: ${answer.table.refusal}`, true);
    });
    return () => {
      isWanted = false;
    };
  }, [game, state.version, theme]);
  const turn = () => setRotation((rotation + 90) % 360);
  useKeys(({ key, ctrlKey, metaKey }) => key.toLowerCase() === "r" && !ctrlKey && !metaKey && turn());

  if (!game || !table) {
    const start = (computers: boolean[], isDealt: boolean) => {
      const seed = isDealt ? Math.floor(Math.random() * 2 ** 32) : null;
      onGame({ play: { computers, seed, moves: [], player: 0 }, earlier: [] });
    };
    return (
      <main class="setup">
        <h2>Play {state.view.pack.name}</h2>
        <div class="choices">
          {SETUPS.map(([label, computers, isDealt]) => (
            <button type="button" key={label} onClick={() => start(computers, isDealt)}>
              {label}
            </button>
          ))}
        </div>
        <p class="hint">Any position can be saved as an example for the rulebook.</p>
      </main>
    );
  }

  const isFree = game.play.seed === null;
  const change = (play: Partial<Play>, earlier = game.earlier) => {
    update({ notice: null });
    onGame({ play: { ...game.play, moves: table.moves, ...play }, earlier });
  };
  // A move that was refused has left no position to go back to.
  const earlier = game.earlier.filter((moves) => moves.length < table.moves.length);
  const make = (made: TableMove) => change({ moves: [...table.moves, made] }, [...earlier, table.moves]);
  const figures = [
    ...new Set(table.choices.flatMap(({ made, is_legal }) => (made.is === "deploy" && is_legal ? [made.figure] : []))),
  ];
  const chosen = figures.includes(figure) ? figure : (figures[0] ?? "follower");
  const button = (label: string, onClick: () => void, isPressed?: boolean) => (
    <button type="button" key={label} aria-pressed={isPressed} onClick={onClick}>
      {label}
    </button>
  );

  return (
    <>
      <nav class="shelf" aria-label="The turn">
        <p id="prompt" aria-live="polite">
          <b>{prompt(table, isFree)}</b>
        </p>
        <button type="button" class="held" aria-label="Turn the tile" disabled={!table.holding} onClick={turn}>
          <span style={{ rotate: `${rotation}deg` }}>
            <Picture name={table.holding?.picture} />
          </span>
          Turn ↻
        </button>
        <div class="row">
          {table.step === "choose" && !isFree && button("Draw", () => make({ is: "draw" }))}
          {figures.length > 1 && figures.map((name) => button(titled(name), () => setFigure(name), name === chosen))}
          {(table.step === "deploy" || table.step === "escape") && button("None", () => make({ is: "pass" }))}
          {isFree &&
            table.step === "choose" &&
            [...table.players.map(({ name }) => titled(name)), "Nobody"].map((name, index) => {
              const player = index < table.players.length ? index : null;
              return button(name, () => change({ player }), game.play.player === player);
            })}
        </div>
        <div class="cards">
          {table.hand.map(({ name, picture }) => (
            <button
              type="button"
              key={name}
              title={name}
              aria-label={name}
              aria-pressed={name === table.holding?.name}
              onClick={() => change({ holding: name })}
            >
              <Picture name={picture} />
            </button>
          ))}
        </div>
      </nav>
      <main>
        <Felt
          table={table}
          rotation={rotation}
          choices={table.choices.filter(({ made }) => made.is !== "deploy" || made.figure === chosen)}
          onChoice={({ made }) => make(made)}
          onSpace={(space, place) => {
            const [tile, player] = [table.holding?.name ?? "", isFree ? game.play.player : table.player];
            make({ is: "lay", tile, player, at: place?.at ?? space, rotation: place?.rotation ?? rotation });
          }}
        />
      </main>
      <div class="tools score">
        {table.players.map(({ name, points, holds }, index) => (
          <p key={name} class="player" aria-current={index === table.player}>
            <span class="chip" style={{ background: PLAYER_COLORS[index] }} />
            {titled(name)} {game.play.computers[index] && "(computer)"} <b>{points}</b>
            <small>{holds.join(", ")}</small>
          </p>
        ))}
        {!isFree && <p class="hint">Tiles to draw: {table.pile}</p>}
        <div class="row">
          {earlier.length > 0 && button("Take back", () => change({ moves: earlier.at(-1) }, earlier.slice(0, -1)))}
          {isFree && table.step === "choose" && button("Final scoring", () => make({ is: "end" }))}
          {table.tiles.length > 0 && button("Save as example…", () => setNaming(true))}
          {button("New game", () => [update({ notice: null }), onGame(null)])}
        </div>
        <ol class="log" reversed aria-label="Points">
          {table.log.map((line, index) => <li key={`${index}${line}`}>{capitalised(line)}</li>).reverse()}
        </ol>
      </div>
      {isNaming && (
        <Dialog title="Save as an example" onClose={() => setNaming(false)}>
          <form
            class="form"
            onSubmit={(event) => {
              event.preventDefault();
              const name = String(new FormData(event.currentTarget).get("name"));
              setNaming(false);
              send(() => ({ ask: "save-board", play: { ...game.play, moves: table.moves }, name }));
            }}
          >
            <label>
              What it shows <input name="name" required data-first />
            </label>
            <button type="submit" class="primary">
              Save
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
