// The site's WebAssembly, in each browser, must answer as the installed program does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { BROWSERS, Desk } from "./desk.mjs";
import { PROGRAM, startProgram } from "./hosts.mjs";

const GENERATED_TILES = 150;

/** Tiles with any sides, joined in any way, so that some have mistakes. */
function generatedPack() {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % limit;
  };
  const tile = (_, index) => {
    const edges = [..."NESW"].map(() => "FRRICC"[below(6)]);
    const segments = [];
    for (const [side, letter] of edges.entries()) {
      const kind = { R: "road", I: "river", C: "city" }[letter];
      const earlier = segments.find((it) => it.kind === kind && below(3) > 0);
      if (earlier) earlier.joins.push("NESW"[side]);
      else if (kind) segments.push({ kind, joins: ["NESW"[side]] });
    }
    for (const { kind, joins } of segments) {
      if (kind !== "city" && joins.length === 1)
        joins.push(kind === "road" ? ["house", "monastery"][below(2)] : "lake");
    }
    const list = segments.map(({ kind, joins }) => `{ kind = "${kind}", joins = ${JSON.stringify(joins)} }`);
    return `[[tile]]\nid = "t${index}"\nedges = "${edges.join("")}"\nsegments = [${list}]\n${below(8) ? "" : "farms = 2"}`;
  };
  return `[pack]\nid = "generated"\n${Array.from({ length: GENERATED_TILES }, tile).join("\n")}\n`;
}

/** The base game as paintings, of which one is on the wrong tile. */
function writePaintedPack(folder) {
  execFileSync(PROGRAM, ["render", "base", "--size", "200", "-q", "-o", folder]);
  const text = readFileSync("../tiles/base/pack.toml", "utf8").replace('id = "base"', 'id = "painted"');
  const painted = text.replace(/^\[\[tile\]\]\nid = "(.*)"$/gm, '$&\nimage = "$1.png"');
  writeFileSync(join(folder, "pack.toml"), painted.replace('"city-cap.png"', '"straight.png"'));
}

const folder = mkdtempSync(join(tmpdir(), "tilewright-"));
const bundled = readdirSync("../tiles").filter((name) => statSync(join("../tiles", name)).isDirectory());
for (const name of bundled) cpSync(join("../tiles", name), join(folder, name), { recursive: true });
mkdirSync(join(folder, "generated"));
writeFileSync(join(folder, "generated/pack.toml"), generatedPack());
writePaintedPack(join(folder, "painted"));
after(() => rmSync(folder, { recursive: true }));

/** Each run has its own keys. */
const withoutKeys = (value) => JSON.parse(JSON.stringify(value).replace(/"[0-9a-f]{16}"/g, '"key"'));
const digest = (text) => createHash("sha256").update(text).digest("hex");

/** Diagnostics and boards' points, each tile's farms and picture, a whole game, and the JSON export. */
async function results(ask) {
  const { view } = (await ask({ ask: "state" })).state;
  const found = { view: withoutKeys(view), scenes: {}, pictures: {} };
  for (const [index, { id, picture }] of view.tiles.entries()) {
    const theme = view.themes[index % view.themes.length].key;
    found.scenes[id] = await ask({ ask: "scene", tile: id, theme });
    if (picture) found.pictures[id] = digest((await ask({ ask: "picture", name: picture, theme })).svg);
  }
  const [{ key: theme, name }] = view.themes;
  found.game = withoutKeys(await ask({ ask: "play", theme, play: { computers: [true, true], seed: 7, moves: [] } }));
  found.json = await ask({
    ask: "make",
    job: { make: "json", theme: name, paper: "a4", backs: false, language: "en" },
  });
  return found;
}

const expected = new Map();
async function natively(pack) {
  if (!expected.has(pack)) {
    const program = await startProgram(join(folder, pack));
    expected.set(pack, await results(program.ask).finally(program.stop));
  }
  return expected.get(pack);
}

/** Runs in the page, and talks to the site's own workers. */
async function askWorker(files, request) {
  const name = request.ask === "make" ? "maker" : "editor";
  window.workers ??= {};
  const isNew = !workers[name];
  workers[name] ??= new Worker("worker.js", { name });
  window.files ??= new Map(
    files.map(([path, bytes]) => [path, new Blob([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))])]),
  );
  const { port1, port2 } = new MessageChannel();
  workers[name].postMessage({ changes: isNew ? window.files : new Map(), errand: { to: "answer", request } }, [port2]);
  const { data } = await new Promise((resolve) => {
    port1.onmessage = resolve;
  });
  return JSON.stringify(data.answer ?? data);
}

for (const browser of Object.keys(BROWSERS)) {
  describe(browser, () => {
    let desk;
    before(async () => {
      desk = await Desk.open(browser, "site");
    });
    after(() => desk.close());

    for (const pack of [...bundled, "generated", "painted"]) {
      test(pack, async (context) => {
        const paths = readdirSync(join(folder, pack), { recursive: true }).filter((path) => /^[^.].*\.\w+$/.test(path));
        const files = paths.map((path) => [path, readFileSync(join(folder, pack, path), "base64")]);
        await desk.page.reload();
        const found = await results(async (request) =>
          JSON.parse(await desk.page.evaluate(askWorker, files.splice(0), request)),
        );
        assert.deepEqual(found, await natively(pack));

        const [pictures, faulty] = [
          Object.keys(found.pictures),
          found.view.tiles.filter((it) => it.findings.length > 0),
        ];
        context.diagnostic(`${pictures.length} pictures, ${faulty.length} tiles with findings`);
        if (pack === "painted") assert.match(JSON.stringify(faulty), /"painting-sides"/);
        if (pack === "generated") assert.ok(pictures.length > GENERATED_TILES / 2 && faulty.length > 10);
        else
          assert.deepEqual(
            [found.game.table.step, found.json.is, pictures.length],
            ["over", "file", found.view.tiles.length],
          );
      });
    }
  });
}
