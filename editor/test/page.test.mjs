import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { BROWSERS, Desk } from "./desk.mjs";
import { PROGRAM } from "./hosts.mjs";

/** The same page does the same with either behind it. */
const HOST = process.env.TILEWRIGHT_HOST ?? "program";

/** How each of the Fishermen situations in `valid.toml` is made: its sides, and then some steps. */
const SITUATIONS = {
  "trees-between-road-and-river": ["RIIR", ["run", "trees", "N", "E"]],
  "lake-at-the-wall": ["CIFI", ["stamp", "lake", [0.5, 0.5]], ["run", "touch", "site lake", "N"]],
  "spring-at-the-wall": ["CFIF", ["run", "touch", "site spring", "N"]],
  "bushes-on-the-road": ["RIRI", ["stamp", "site:bushes", [0.5, 0.2]]],
  "bank-at-the-wall": ["CIFI", ["run", "touch", "E", "N"]],
  "wagon-bridge": ["CICI", ["run", "road", "N", "S"], ["press", "On a bridge"], ["click", "segment road"], ["tick"]],
  "bend-at-the-south-wall": ["IFCI", ["run", "touch", "N", "S"]],
  "house-by-the-river": [
    "RICI",
    ["stamp", "house", [0.5, 0.1]],
    ["run", "trees", "site house", "E"],
    ["run", "touch", "E", "S"],
  ],
  "house-and-spring": ["RFIF", ["run", "separate:bushes", "site house", "site spring"]],
  "tower-foundation": ["IFIF", ["stamp", "tower", [0.5, 0.5]]],
  "trees-between-houses": [
    "RIIR",
    ["click", [0.5, 0.05]],
    ["press", "Cut apart"],
    ["run", "trees", "site house 0", "site house 1"],
    ["run", "trees", "separator trees", "E"],
  ],
  "lake-and-bend": ["IIIF", ["drag", "E", "S"], ["stamp", "lake", "site spring"]],
  "river-junction": ["FIII"],
  "underground-river": ["IFIF", ["click", [0.5, 0.5]], ["press", "In a tunnel"]],
  cliff: ["IFIF", ["click", [0.5, 0.5]], ["press", "In a tunnel"], ["run", "cliff", "N", "S"]],
};

const PAINTED = `pack.id = "two"
tile = [
  { id = "lane", edges = "RFRF", segments = [{ kind = "road", joins = ["N", "S"] }] },
  { id = "cap", edges = "CFFF", segments = [{ kind = "city", joins = ["N"] }] },
]`;

const tilesOf = (pack) =>
  JSON.parse(execFileSync(PROGRAM, ["export", pack, "--to", "json", "-o", "-", "-q"], { maxBuffer: 2 ** 26 })).tiles;

/** All that matters in play, in no order. */
function meaning({ segments, sites, separators, farms }) {
  const sorted = (list) => list.map((entry) => JSON.stringify(entry)).sort();
  return {
    segments: sorted(
      segments.map((it) => [
        it.kind,
        it.sides.toSorted(),
        it.level,
        it.claimable,
        it.sites.map((site) => sites[site].kind),
      ]),
    ),
    separators: sorted(separators.map(({ kind }) => kind)),
    farms: sorted(
      farms.map(({ sides, cities }) => [sides.toSorted(), cities.map((city) => segments[city].sides).sort()]),
    ),
  };
}

for (const browser of Object.keys(BROWSERS)) {
  describe(`${browser}, with the ${HOST}`, () => {
    let desk;
    const pack = () => desk.read("rivers");
    const cases = tilesOf("../tests/cases/valid.toml");
    before(async () => {
      desk = await Desk.open(browser, HOST);
      await desk.create("rivers");
    });
    after(() => desk.close());

    for (const [id, [edges, ...steps]] of Object.entries(SITUATIONS)) {
      test(`${id} is made by pointing`, async () => {
        await desk.newTile(edges);
        for (const [step, ...details] of steps) await desk[step](...details);
        const made = tilesOf(await desk.packFolder("rivers")).at(-1);
        assert.deepEqual(meaning(made), meaning(cases.find((tile) => tile.id === id)));
        assert.match(await desk.textOf("#farms"), new RegExp(`^${made.farms.length} farm`));
      });
    }

    test("the keyboard alone sets a side and undoes it", async () => {
      await desk.press("New tile");
      const earlier = await pack();
      await desk.page.$eval(".side", (side) => side.focus());
      for (const key of ["Enter", "Tab", "Enter"]) {
        await desk.page.keyboard.press(key);
        await desk.settle();
      }
      assert.notEqual(await pack(), earlier);
      await desk.page.keyboard.down("Control");
      await desk.page.keyboard.press("z");
      await desk.page.keyboard.up("Control");
      await desk.settle();
      assert.equal(await pack(), earlier);
    });

    test("a finger joins two sides", async () => {
      await desk.newTile("RRRR");
      const { touchscreen } = desk.page;
      await touchscreen.touchStart(...(await desk.point("N")));
      await touchscreen.touchMove(...(await desk.point("E")));
      await touchscreen.touchEnd();
      await desk.settle();
      assert.equal(await desk.textOf("#farms"), "3 farms. ");
      assert.match((await pack()).split("[[tile]]").at(-1), /joins = \["N", "E"\]/);
    });

    test("a mistake that is typed shows on its tile, and one click mends it", async () => {
      await desk.page.click(".text >>> .cm-content");
      await desk.page.keyboard.down("Control");
      await desk.page.keyboard.press("End");
      await desk.page.keyboard.up("Control");
      await desk.page.keyboard.type("farms = 9");
      await desk.press("Fix it");
      assert.match(await pack(), /farms = 3$/);
    });

    test("a game is played against the computer, and saved as a board that checks", async () => {
      await desk.press("Play");
      await desk.press("Against the computer");
      for (let moves = 0; moves < 8; moves++) {
        const next = await desk.page.$(".place, .choice:not(.barred)");
        await (next ? next.click() : desk.press("None"));
        await desk.settle();
      }
      assert.ok((await desk.page.$$(".laid")).length > 6);
      await desk.press("Save as example…");
      await desk.page.keyboard.type("A game\n");
      await desk.settle();
      assert.match(await desk.read("rivers", "boards/a-game.toml"), /\[\[turn\]\]/);
      execFileSync(PROGRAM, ["check", "-q", "rivers"], { cwd: desk.folder, stdio: "pipe" });
    });

    test("an example goes into the rulebook, and the pack gets its name", async () => {
      await desk.press("Publish");
      await desk.press("Add to the rulebook");
      assert.match(await desk.read("rivers", "rules.md"), /\(board:market\)\n\n!\[\]\(board:a-game\)\n\n## Final/);
      await desk.page.type(".credits [name=name]", " & <b>");
      await desk.page.keyboard.press("Tab");
      await desk.settle();
      assert.match(await desk.textOf(".home"), /& <b>/);
    });

    test("the sheets and the rulebook are one button each", async () => {
      for (const [button, file] of [
        ["Sheets", "rivers.pdf"],
        ["Rulebook", "rivers-rules.pdf"],
      ]) {
        await desk.press(button);
        assert.match(readFileSync(await desk.download(file), "latin1"), /^%PDF.*%%EOF\s*$/s);
      }
    });

    test("editing goes on during a playtest", async () => {
      await desk.press("Playtest", { settles: false });
      await desk.page.evaluate(async () => {
        const named = (words) => [...document.querySelectorAll("button")].find((it) => it.textContent === words);
        named("Undo").click();
        while (document.querySelector(".home").textContent.includes("&")) await new Promise(requestAnimationFrame);
        window.wasPlaying = document.querySelector(".products [aria-busy=true]") !== null;
      });
      assert.ok(await desk.page.evaluate(() => window.wasPlaying));
      await desk.settle();
      assert.match(readFileSync(await desk.download("rivers-playtest.html"), "utf8"), /500 games/);
    });

    test("a sheet of paintings becomes tiles", async () => {
      const [sheet, designs] = [join(desk.folder, "scan-1.png"), async () => tilesOf(await desk.packFolder("rivers"))];
      writeFileSync(join(desk.folder, "two.toml"), PAINTED);
      execFileSync(PROGRAM, ["sheet", "two.toml", "-o", "scan.png", "--dpi", "100", "-q"], { cwd: desk.folder });
      const earlier = (await designs()).length;
      await desk.press("Design");
      await desk.press("More…");
      await desk.upload("dialog [type=file]", sheet);
      await desk.page.waitForFunction(() => document.querySelector(".notice")?.textContent.startsWith("Found"));
      assert.equal((await designs()).length, earlier + 2);
    });

    test("from nothing, a farm's mark and a sea are declared, and each button makes its file", async () => {
      await desk.page.click(".home");
      await (await desk.page.waitForSelector(".setup [name=name]")).type("Isle\n");
      await desk.page.waitForFunction(() => document.title.startsWith("Isle"));
      await desk.press("New terrain…");
      await desk.page.select("[name=texture]", "waves");
      await desk.page.type("dialog [name=id]", "Sea\n");
      await desk.settle();
      await desk.newTile("FFFF");
      await desk.click("N");
      await desk.press("Sea");
      await desk.press("New mark…");
      await desk.page.select("[name=on]", "farm");
      await desk.page.type("dialog [name=id]", "Sheep\n");
      await desk.settle();
      await desk.click([0.5, 0.75]);
      assert.equal(await desk.textOf("#verdict"), "All is well");
      assert.match(await desk.read("isle"), /look = "sheep"/);
      await desk.press("Publish");
      for (const [button, file] of [
        ["Everything", "isle-0.1.zip"],
        ["Web page", "isle.html"],
        ["Tabletop Simulator", "isle-tts.zip"],
        ["Tiled", "isle-tiled.zip"],
      ]) {
        await desk.press(button);
        assert.ok(readFileSync(await desk.download(file)).length > 10_000);
      }
    });

    test("a declared mark gets other points, and is deleted once no tile has it", async () => {
      await desk.press("Design");
      await desk.press("Sheep…");
      await desk.page.type("[name=at_the_end]", "2");
      await desk.press("Change it");
      assert.match(await desk.read("isle"), /per = \{ sheep = 21 \}.*look = "sheep"/s);
      await desk.press("Sheep…");
      await desk.press("Delete it");
      assert.match(await desk.textOf("dialog [role=alert]"), /^It is on the tile/);
      await desk.page.keyboard.press("Escape");
      await desk.press("Delete");
      await desk.press("Sheep…");
      await desk.press("Delete it");
      assert.doesNotMatch(await desk.read("isle"), /sheep/);
    });

    test("no script has failed", () => assert.deepEqual(desk.complaints, []));
  });
}
