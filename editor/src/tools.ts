// The tools of the palette, and what each does on the easel.

import type { Gesture, Grip, SeparatorKind, TerrainView, Thing } from "./protocol";

export type Tool =
  | { is: "select" }
  | { is: "join"; line: string | null }
  | { is: "separate"; kind: SeparatorKind }
  | { is: "site" | "mark"; kind: string };

export const SELECT: Tool = { is: "select" };

export const isSame = (one: Tool | Thing | null | undefined, other: Tool | Thing | null | undefined) =>
  JSON.stringify(one) === JSON.stringify(other);

const COLORS = { field: "#7cab32", road: "#f1ead8", river: "#4a9ad4", city: "#c98a4b", abbey: "#a8432f" };

export const colorOf = (terrain: TerrainView | undefined) => terrain?.color ?? COLORS[terrain?.like ?? "field"];

export function hint(tool: Tool, hasFirst: boolean): string {
  if (hasFirst) return "Now choose the other end.";
  switch (tool.is) {
    case "select":
      return "Click a side to change it. Drag from a side to join it up, or drag a site, mark or road to move it.";
    case "join":
      return tool.line
        ? `Drag between two sides, sites or cities to run a ${tool.line} there.`
        : "Drag from one thing to another to join roads or merge cities.";
    case "separate":
      return tool.kind === "touch"
        ? "Drag from one thing to another, so that they meet and no farm passes between them."
        : `Drag from one thing to another, or to a corner, to run ${tool.kind} between them.`;
    default:
      return "Click where it goes. If it has no room there, it takes a place nearby.";
  }
}

/** What dragging from one place to another means, if anything. */
export function dragGesture(tool: Tool, from: Grip, to: Grip): Gesture | null {
  if (tool.is === "separate") return { is: "separate", from, to, kind: tool.kind };
  if (tool.is === "join") return { is: "join", from, to, line: tool.line };
  if (tool.is !== "select") return null;
  if (from.thing.is === "side") return isSame(from.thing, to.thing) ? null : { is: "join", from, to };
  return from.thing.is === "farm" || from.thing.is === "corner" ? null : { is: "move", thing: from.thing, to: to.at };
}
