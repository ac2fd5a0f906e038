// The page on which tiles are designed.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { CROSSINGS, Selection, SideMenu, TileDetails } from "./details";
import { Easel } from "./easel";
import { Doubts, Findings } from "./findings";
import { ask } from "./host";
import { Tools } from "./palette";
import type { Crossing, Gesture, Scene, SlotView, State, Thing } from "./protocol";
import { Shelf } from "./shelf";
import { chosenTile, edit, type Known, shownTheme } from "./store";
import { isSame, SELECT, type Tool } from "./tools";
import { Dialog, useKeys } from "./widgets";

/** The things on a tile. Null while it has a mistake. */
function useScene(tile: SlotView | undefined, theme: string): Scene | null {
  const [scene, setScene] = useState<Scene | null>(null);
  const id = tile?.id;
  useLayoutEffect(() => {
    let isWanted = true;
    if (id)
      ask({ ask: "scene", tile: id, theme }).then((it) => isWanted && it?.is === "scene" && setScene(it.scene ?? null));
    return () => {
      isWanted = false;
    };
  }, [id, tile?.picture, tile?.is_stale, theme]);
  return scene;
}

export function Design({ known, state, showsFarms }: { known: Known; state: State; showsFarms: boolean }) {
  const tile = chosenTile(known);
  const scene = useScene(tile, shownTheme(known).key);
  const [tool, setTool] = useState<Tool>(SELECT);
  const [selected, setSelected] = useState<Thing | null>(null);
  const [choice, setChoice] = useState<{ gesture: Gesture & { is: "join" }; crossings: Crossing[] } | null>(null);
  useEffect(() => setSelected(null), [tile?.id]);
  useKeys(({ key }) => key === "Escape" && [setTool(SELECT), setSelected(null)]);

  const draw = async (gesture: Gesture) => {
    if (!tile) return;
    const refusal = await edit({ do: "draw", tile: tile.id, gesture });
    if (refusal?.crossings.length && gesture.is === "join") setChoice({ gesture, crossings: refusal.crossings });
    if (refusal) return;
    // After these, what was selected is gone or has another number.
    if (["remove", "join", "separate", "place-site", "place-mark"].includes(gesture.is)) setSelected(null);
    setTool(SELECT);
  };
  const side = selected?.is === "side" ? scene?.sides[selected.index] : undefined;
  const view = scene?.things.find(({ thing }) => isSame(thing, selected));
  const ofPack = (severity: string) => state.view.findings.filter((found) => found.severity === severity);

  return (
    <>
      <Shelf state={state} chosen={tile?.id} />
      <main>
        {tile ? (
          <Easel
            tile={tile}
            scene={scene}
            terrains={state.palette.terrains}
            tool={tool}
            selected={selected}
            showsFarms={showsFarms}
            onSelect={setSelected}
            onGesture={draw}
          />
        ) : (
          <p class="empty">No tiles yet. Press New tile, or drop a sheet of your paintings on the list.</p>
        )}
        <div class="below">
          {view && <Selection view={view} onGesture={draw} />}
          <Findings findings={[...(tile?.findings ?? []), ...ofPack("error")]} />
          {tile && <Doubts tile={tile.id} doubts={state.doubts} />}
          {tile && !view && <TileDetails tile={tile} scene={scene} />}
          <Findings findings={ofPack("warning")} />
        </div>
      </main>
      <Tools palette={state.palette} tool={tool} onTool={setTool} />
      {side && selected && (
        <SideMenu
          side={side}
          terrains={state.palette.terrains}
          onClose={() => setSelected(null)}
          onChoose={(parts) => {
            setSelected(null);
            draw({ is: "set-side", side: selected.index, parts });
          }}
        />
      )}
      {choice && (
        <Dialog title="That has to cross something" onClose={() => setChoice(null)}>
          <div class="choices">
            {choice.crossings.map((crossing, index) => (
              <button
                type="button"
                key={crossing}
                data-first={index === 0 || undefined}
                onClick={() => {
                  setChoice(null);
                  draw({ ...choice.gesture, crossing });
                }}
              >
                {CROSSINGS[crossing]}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
