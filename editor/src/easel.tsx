// The tile that is being designed, with all that can be pointed at on it.

import { useEffect, useRef, useState } from "preact/hooks";
import { TileImage } from "./pictures";
import type { Gesture, Grip, Scene, SlotView, TerrainView, Thing } from "./protocol";
import { colorOf, dragGesture, hint, isSame, type Tool } from "./tools";
import { type Place, placeIn, pressable, takesPictures, titled, useKeys } from "./widgets";

/** All lengths are in sides. */
const MARGIN = 0.16;
const TAB = { near: 0.015, far: 0.115, inset: 0.1 };
const LEAST_DRAG = 0.035;
const NUDGE = 0.05;
const FARM_TINTS = ["#ffee00", "#00ffe5", "#ffffff", "#ff9500", "#0080ff", "#ff70ff", "#006040", "#ff2050"];
const ARROWS: Record<string, Place> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface Props {
  tile: SlotView;
  scene: Scene | null;
  terrains: TerrainView[];
  tool: Tool;
  selected: Thing | null;
  showsFarms: boolean;
  onSelect: (thing: Thing | null) => void;
  onGesture: (gesture: Gesture) => void;
}

const distance = ([x, y]: Place, [u, v]: Place) => Math.hypot(x - u, y - v);

/** A point along a side, and some way outside it. */
function beside({ from: [x, y], to: [u, v] }: Scene["sides"][number], along: number, out: number): Place {
  const length = Math.hypot(u - x, v - y);
  return [x + (u - x) * along + ((v - y) / length) * out, y + (v - y) * along - ((u - x) / length) * out];
}

export function Easel({ tile, scene, terrains, tool, selected, showsFarms, onSelect, onGesture }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  /** Where a drag has begun, or the first of two clicks. */
  const [first, setFirst] = useState<Grip | null>(null);
  const [pointer, setPointer] = useState<Place | null>(null);
  const pressed = useRef<Grip | null>(null);
  const [columns, rows] = [tile.caption?.columns ?? 1, tile.caption?.rows ?? 1];
  useEffect(() => setFirst(null), [tool, tile.id]);

  /** The topmost thing under the pointer. */
  const gripAt = (event: PointerEvent): Grip | null => {
    const under = document.elementsFromPoint(event.clientX, event.clientY).map((it) => it.closest("[data-thing]"));
    const things: Thing[] = under.flatMap((it) => (it ? [JSON.parse(it.getAttribute("data-thing") ?? "")] : []));
    // Nothing is joined to a mark, so what bears it is meant.
    const thing = things.find(({ is }) => is !== "mark" || tool.is === "select");
    return thing && svg.current ? { thing, at: placeIn(svg.current, event) } : null;
  };

  const press = (grip: Grip) => {
    if (tool.is === "site" || tool.is === "mark") {
      onGesture({ is: tool.is === "site" ? "place-site" : "place-mark", kind: tool.kind, at: grip.at });
    } else if (tool.is === "select") {
      onSelect(grip.thing);
    } else if (first) {
      drag(first, grip);
    } else if (grip.thing.is !== "farm") {
      setFirst(grip);
    }
  };

  const drag = (from: Grip, to: Grip) => {
    const gesture = dragGesture(tool, from, to);
    setFirst(null);
    if (gesture) onGesture(gesture);
  };

  const onPointerUp = (event: PointerEvent) => {
    const [from, to] = [pressed.current, gripAt(event)];
    pressed.current = null;
    setPointer(null);
    if (!to) return setFirst(null);
    // A site or mark may have been dragged here from the palette.
    const isStamp = tool.is === "site" || tool.is === "mark";
    if (from && !isStamp && distance(from.at, to.at) > LEAST_DRAG) drag(from, to);
    else if (from || isStamp) press(to);
  };

  useKeys((event) => {
    const [step, view] = [ARROWS[event.key], scene?.things.find(({ thing }) => isSame(thing, selected))];
    if (event.key === "Escape") setFirst(null);
    if (!view || view.thing.is === "farm" || !svg.current?.contains(document.activeElement)) return;
    if (step) {
      event.preventDefault();
      onGesture({ is: "move", thing: view.thing, to: [view.at[0] + NUDGE * step[0], view.at[1] + NUDGE * step[1]] });
    }
    if (event.key === "Delete" || event.key === "Backspace") onGesture({ is: "remove", thing: view.thing });
  });

  const handle = (thing: Thing, label: string, at: Place) => ({
    ...pressable(label, () => press({ thing, at })),
    "data-thing": JSON.stringify(thing),
    "aria-pressed": isSame(thing, selected) || isSame(thing, first?.thing),
  });
  const band = (pressed.current ?? first)?.at;
  const farms = scene?.things.filter(({ thing }) => thing.is === "farm") ?? [];

  return (
    <div class="easel" {...takesPictures({ is: "tile", tile: tile.id })}>
      <svg
        ref={svg}
        viewBox={`${-MARGIN} ${-MARGIN} ${columns + 2 * MARGIN} ${rows + 2 * MARGIN}`}
        class={`tool-${tool.is} ${tile.is_stale ? "stale" : ""}`}
        aria-label={`The tile ${tile.id}`}
        onPointerDown={(event) => {
          pressed.current = event.button === 0 ? gripAt(event) : null;
          if (!pressed.current) onSelect(null);
        }}
        onPointerMove={(event) => (pressed.current || first) && svg.current && setPointer(placeIn(svg.current, event))}
        onPointerUp={onPointerUp}
        onPointerLeave={() => {
          pressed.current = null;
          setPointer(null);
        }}
      >
        <TileImage key={tile.id} name={tile.picture} size={[columns, rows]} />
        {scene?.sides.map((side, index) => {
          const stripe = (part: string, rank: number, { length }: string[]) => {
            const [from, to] = [rank, rank + 1].map((end) => TAB.inset + ((1 - 2 * TAB.inset) * end) / length);
            const corners = [
              [from, TAB.near],
              [to, TAB.near],
              [to, TAB.far],
              [from, TAB.far],
            ].map(([along = 0, out = 0]) => beside(side, along, out));
            return (
              <polygon key={rank} points={corners.join(" ")} fill={colorOf(terrains.find(({ id }) => id === part))} />
            );
          };
          const [x, y] = beside(side, 0.5, (TAB.near + TAB.far) / 2);
          const slope = (Math.atan((side.to[1] - side.from[1]) / (side.to[0] - side.from[0])) * 180) / Math.PI;
          const words = side.parts.join(" · ");
          return (
            <g
              key={side.name}
              class="side"
              {...handle({ is: "side", index }, `Side ${side.name}: ${words}`, beside(side, 0.5, 0))}
            >
              {side.parts.map(stripe)}
              <text transform={`translate(${x} ${y}) rotate(${slope}) scale(0.003)`}>{words}</text>
            </g>
          );
        })}
        <g transform="scale(0.001)">
          {scene?.things.map(({ thing, title, words, outline, at }) => (
            <path
              key={`${thing.is}${thing.index}`}
              class={`thing ${thing.is}`}
              d={outline}
              fill={thing.is === "farm" && showsFarms && farms.length > 1 ? FARM_TINTS[thing.index % 8] : "transparent"}
              {...handle(thing, words || title, at)}
            >
              <title>{words || title}</title>
            </path>
          ))}
        </g>
        {showsFarms &&
          farms.map(({ thing, at: [x, y] }) => (
            <g key={thing.index} class="number" transform={`translate(${x} ${y}) scale(0.003)`}>
              <circle r="12" />
              <text>{thing.index + 1}</text>
            </g>
          ))}
        {scene?.is_painted &&
          // A painting does not show which of these the tile has been given.
          scene.things
            .filter(({ thing }) => thing.is === "site" || thing.is === "mark")
            .map(({ thing, title, at: [x, y] }) => (
              <text key={`${thing.is}${thing.index}`} class="tag" transform={`translate(${x} ${y}) scale(0.003)`}>
                {titled(title)}
              </text>
            ))}
        {tool.is === "separate" &&
          scene?.corners.map(({ name, at }, index) => (
            <circle
              key={name}
              class="corner"
              cx={at[0]}
              cy={at[1]}
              r="0.05"
              {...handle({ is: "corner", index }, `Corner ${name}`, at)}
            />
          ))}
        {band && pointer && <line class="band" x1={band[0]} y1={band[1]} x2={pointer[0]} y2={pointer[1]} />}
      </svg>
      <p class="hint">
        {scene && <b id="farms">{farms.length === 1 ? "1 farm" : `${farms.length} farms`}. </b>}
        {scene
          ? hint(tool, first !== null)
          : tile.findings.length > 0 && "This tile has a mistake. Mend it, and it can be changed here again."}
      </p>
    </div>
  );
}
