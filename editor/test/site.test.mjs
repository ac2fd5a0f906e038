// What only the site does: loading, keeping, links, and doing without a network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { BROWSERS, Desk } from "./desk.mjs";
import { SITE } from "./hosts.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";

for (const browser of Object.keys(BROWSERS)) {
  describe(browser, () => {
    let desk;
    const tiles = () => desk.page.$$eval(".shelf .cards button", (all) => all.length);
    const shows = (count) =>
      desk.page.waitForFunction(
        (count) => document.querySelectorAll(".shelf .cards button").length === count,
        {},
        count,
      );
    const home = async () => {
      await desk.page.click(".home");
      await desk.page.waitForSelector(".recent b");
      await desk.settle();
    };
    const inChromium = { skip: browser !== "chromium" };
    before(async () => {
      desk = await Desk.open(browser, "site");
    });
    after(() => desk.close());

    test("the first tile takes under 3 MB, compressed", async (context) => {
      await desk.create("Moor");
      const files = [...new Set(desk.server.asked)].map((line) => line.split("/").at(-1) || "index.html");
      const sum = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, file))).length, 0);
      context.diagnostic(`${sum} bytes in ${files.join(", ")}`);
      assert.ok(sum < 3_000_000);
      assert.match(await desk.textOf(".keeping"), /^The only copy is in this browser/);
    });

    test("an edit survives a reload and a crash", async () => {
      await desk.press("New tile");
      await desk.page.reload();
      await shows(4);
      await desk.press("New tile");
      const address = desk.page.url();
      await desk.crash();
      await desk.visit(address);
      await shows(5);
    });

    test("two tabs see each other's edits, and neither undoes the other's", async () => {
      const first = desk.page;
      await desk.press("New tile");
      await desk.visit(first.url());
      await shows(6);
      await desk.press("New tile");
      await desk.page.close();
      desk.page = first;
      await first.bringToFront();
      await shows(7);
      await desk.press("Undo");
      assert.match(await desk.textOf(".notice"), /changed elsewhere/);
      assert.equal(await tiles(), 7);
    });

    test("a zip goes out, and comes in as another pack with the same files", async () => {
      const [text, address] = [await desk.read("moor"), desk.page.url()];
      await desk.press("Download zip");
      const zip = await desk.download("moor-source.zip");
      assert.equal(execFileSync("unzip", ["-p", zip, "moor/pack.toml"], { encoding: "utf8" }), text);
      assert.match(await desk.textOf(".keeping"), /and in the zip/);
      await home();
      await desk.upload(".setup [type=file]", zip);
      await shows(7);
      assert.notEqual(desk.page.url(), address);
      assert.equal(await desk.read("moor"), text);
    });

    test("a link opens beside the reader's own packs, as data", async () => {
      await desk.page.type(".details [name=name]", `${MARKUP}\n`);
      await desk.settle();
      const [own, text] = [desk.page.url(), await desk.read("moor")];
      await desk.press("Share…");
      await desk.page.waitForFunction(() => document.querySelectorAll(".link input").length === 2);
      const [tile, pack] = await desk.page.$$eval(".link input", (all) => all.map((it) => it.value));
      await desk.visit(pack);
      await shows(7);
      await desk.visit(`${tile}).`);
      await shows(1);
      assert.equal(await desk.page.$eval(".details [name=name]", (it) => it.value), MARKUP);
      await desk.press("New tile");
      const changed = desk.page.url();
      await desk.visit(tile);
      await shows(1);
      await desk.visit(changed);
      await shows(2);
      await desk.visit(tile.slice(0, -20));
      assert.match(await desk.textOf(".notice"), /may be cut short/);
      await desk.page.waitForFunction(() => document.querySelectorAll(".recent b").length === 5);
      await desk.visit(own);
      await shows(7);
      assert.equal(await desk.read("moor"), text);
    });

    test("a full store refuses an edit, says so, and loses nothing", inChromium, async () => {
      const [session, origin] = [await desk.page.createCDPSession(), new URL(desk.page.url()).origin];
      const [text, painting] = [await desk.read("moor"), join(desk.folder, "large.svg")];
      const noise = randomBytes(3 << 20).toString("hex");
      writeFileSync(painting, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><!-- ${noise} --></svg>`);
      await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
      // The browser asks anew how much room there is only now and then.
      await setTimeout(31_000);
      await desk.upload(".details [type=file]", painting);
      assert.match(await desk.textOf(".keeping[data-risk=full]"), /storage is full/);
      assert.equal(await desk.read("moor"), text);
      await session.send("Storage.overrideQuotaForOrigin", { origin });
      for (let tries = 0; tries < 20 && (await tiles()) < 8; tries++) {
        await setTimeout(3000);
        await desk.press("New tile");
      }
      await shows(8);
      assert.match(await desk.textOf(".keeping"), /^The only copy/);
      assert.doesNotMatch(await desk.read("moor"), /large/);
    });

    test("a pack moves to a folder, and follows what others write there", inChromium, async () => {
      // A test cannot work the browser's own dialog, so it hands over a folder of the browser's private disk.
      await desk.page.evaluate(() => {
        window.showDirectoryPicker = () => navigator.storage.getDirectory();
      });
      await desk.press("Save to a folder…");
      assert.match(await desk.textOf(".keeping"), /Saved in the folder moor/);
      await desk.press("New tile");
      const count = await tiles();
      await desk.page.evaluate(async () => {
        const file = await (await (await showDirectoryPicker()).getDirectoryHandle("moor")).getFileHandle("pack.toml");
        const text = `${await (await file.getFile()).text()}\n[[tile]]\nid = "theirs"\nedges = "FFFF"\n`;
        await new Blob([text]).stream().pipeTo(await file.createWritable());
      });
      await shows(count + 1);
    });

    test("it has asked only for its own files, and not for the typesetter", () => {
      const own = /^GET \/tiles\/((editor|maker)-\d+\.xz|(editor|worker|offline)\.js|editor\.css|icon\.svg|)$/;
      assert.deepEqual(
        desk.server.asked.filter((line) => !own.test(line)),
        [],
      );
    });

    test("without its server it opens, edits and prints, and says what it lacks", async () => {
      await desk.page.waitForFunction(async () => {
        const name = (await caches.keys()).find((name) => name.endsWith("modules"));
        return navigator.serviceWorker.controller && (await (await caches.open(name)).keys()).length === 2;
      });
      desk.server.stop();
      await desk.visit(desk.server.address);
      await desk.create("Fen", "wetlands");
      await desk.newTile("RFRF");
      await desk.press("Publish");
      await desk.press("Sheets");
      assert.match(readFileSync(await desk.download("fen.pdf"), "latin1"), /^%PDF/);
      await desk.press("Rulebook");
      assert.match(await desk.textOf(".notice"), /needs the network once/);
    });

    test("a pack is deleted only after a question", async () => {
      await home();
      const names = () => desk.page.$$eval(".recent b", (all) => all.map((it) => it.textContent));
      await desk.press("Delete…");
      const earlier = await names();
      await desk.press("Delete it");
      await desk.page.waitForFunction(
        (count) => document.querySelectorAll(".recent b").length < count,
        {},
        earlier.length,
      );
      assert.deepEqual(["Fen", ...(await names())], earlier);
    });

    test("no script has failed", () => assert.deepEqual(desk.complaints, []));
  });
}
