// How long an edit takes to show, in a pack of 100 designs: from the click to the frame that has the new picture.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Desk } from "./desk.mjs";

const HOST = process.env.TILEWRIGHT_HOST ?? "program";
const SHAPES = [
  'edges = "CRFR"\nsegments = [{ kind = "city", joins = ["N"] }, { kind = "road", joins = ["E", "W"] }]',
  'edges = "CCRR"\nsegments = [{ kind = "city", joins = ["N", "E"] }, { kind = "road", joins = ["S", "W"] }]',
  'edges = "RFIF"\nsegments = [{ kind = "road", joins = ["N", "house"] }, { kind = "river", joins = ["S", "lake"] }]',
];

async function measure(designs) {
  const folder = mkdtempSync(join(tmpdir(), "tilewright-"));
  const tiles = Array.from({ length: designs }, (_, index) => `[[tile]]\nid = "t${index}"\n${SHAPES[index % 3]}\n`);
  writeFileSync(join(folder, "pack.toml"), `[pack]\nid = "many"\nrequires = ["base"]\n\n${tiles.join("\n")}`);
  const desk = await Desk.open("chromium", HOST, folder);
  if (HOST === "site") await desk.upload(".setup [type=file]", join(folder, "pack.toml"));
  await desk.page.waitForSelector(".side");
  const times = [];
  for (const terrain of ["City", "Road", "River", "Field"]) {
    for (const side of "ESWN") {
      await desk.click(side);
      await setTimeout(300);
      times.push(await desk.page.evaluate(timeChoice, terrain));
      await desk.settle();
    }
  }
  await desk.close();
  rmSync(folder, { recursive: true });
  return times.filter(Boolean).sort((one, other) => one - other);
}

/** Null if the side has that terrain already. */
async function timeChoice(terrain) {
  if (document.querySelector(".side[aria-pressed=true]").textContent === terrain.toLowerCase()) terrain = null;
  if (!terrain) return document.querySelector("dialog header button").click();
  const picture = () => document.querySelector(".easel image").getAttribute("href");
  const [old, start] = [picture(), performance.now()];
  [...document.querySelectorAll("dialog button")].find((it) => it.textContent === terrain).click();
  while (picture() === old) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

for (const designs of [3, 100]) {
  const times = await measure(designs);
  console.log(
    `${designs} designs: median ${times[times.length >> 1].toFixed()} ms, slowest ${times.at(-1).toFixed()} ms`,
  );
}
