// A running editor in a real browser, and what a person's hand can do with it.

import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { FileServer, startProgram } from "./hosts.mjs";

export const BROWSERS = {
  chromium: {
    executablePath: "/usr/bin/chromium",
    // Its sandbox refuses to run as root.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...(process.getuid() ? [] : ["--no-sandbox"])],
  },
  firefox: { browser: "firefox", executablePath: "/usr/bin/firefox-esr" },
};

/** The files of the pack that is open on the site, read from the browser's own store. */
async function keptFiles() {
  const result = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const [database, id] = [await result(indexedDB.open("tilewright")), location.hash.split("=")[1]];
  const [store, range] = [database.transaction("files").objectStore("files"), IDBKeyRange.bound([id], [id, []])];
  const [keys, files] = await Promise.all([store.getAllKeys(range), store.getAll(range)].map(result));
  database.close();
  const letters = (bytes) => Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return keys.map(([, path], index) => [path, btoa(letters(files[index]))]);
}

export class Desk {
  complaints = [];
  folder = mkdtempSync(join(tmpdir(), "tilewright-"));

  /** `host` is "program" or "site". It begins at the start page, unless the program is given a pack. */
  static async open(browser, host, ...pack) {
    const desk = new Desk();
    desk.browserName = browser;
    desk.server = host === "site" ? await FileServer.start() : await startProgram(desk.folder, ...pack);
    await desk.launch();
    await desk.visit(desk.server.address);
    return desk;
  }

  /** With the profile that it had before. */
  async launch() {
    const downloadPath = join(this.folder, "downloads");
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloadPath,
      "pdfjs.disabled": true,
    };
    mkdirSync(downloadPath, { recursive: true });
    this.browser = await puppeteer.launch({
      ...BROWSERS[this.browserName],
      ...(this.browserName === "firefox"
        ? { extraPrefsFirefox }
        : { downloadBehavior: { policy: "allow", downloadPath } }),
      userDataDir: join(this.folder, "profile"),
      protocolTimeout: 600_000,
    });
  }

  /** In a new tab, which is then the one in use. */
  async visit(address) {
    this.page = await this.browser.newPage();
    this.page.setDefaultTimeout(120_000);
    this.page.on("pageerror", (error) => this.complaints.push(error.message));
    await this.page.setViewport({ width: 1440, height: 860 });
    await this.page.goto(address);
  }

  /** Ends the browser with no time to tidy up, and starts it again. */
  async crash() {
    const browser = this.browser.process();
    process.kill(-browser.pid, "SIGKILL");
    await once(browser, "exit");
    await this.launch();
  }

  async close() {
    await this.browser.close();
    this.server.stop();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }

  /** A folder with the files of the open pack. */
  async packFolder(id) {
    const folder = join(this.folder, id);
    if (!(this.server instanceof FileServer)) return folder;
    rmSync(folder, { recursive: true, force: true });
    for (const [path, bytes] of await this.page.evaluate(keptFiles)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes, "base64");
    }
    return folder;
  }

  async read(id, path = "pack.toml") {
    return readFileSync(join(await this.packFolder(id), path), "utf8");
  }

  /** The path of a download, once it is whole. */
  async download(name) {
    const folder = join(this.folder, "downloads");
    const isComing = () => readdirSync(folder).some((name) => /\.(part|crdownload)$/.test(name));
    const isThere = () => existsSync(join(folder, name)) && readFileSync(join(folder, name)).length > 0;
    for (let waits = 0; !isThere() || isComing(); waits++) {
      if (waits > 600) throw new Error(`${name} did not come: ${await this.textOf("[role=status]")}`);
      await setTimeout(100);
    }
    return join(folder, name);
  }

  async textOf(selector) {
    return (await this.page.waitForSelector(selector)).evaluate((it) => it.textContent);
  }

  async create(name, from = "starter") {
    await (await this.page.waitForSelector(".setup [name=name]")).type(name);
    await this.page.select("[name=from]", from);
    await this.press("Make it");
    await this.page.waitForSelector(".easel image");
  }

  async upload(selector, path) {
    await (await this.page.waitForSelector(selector)).uploadFile(path);
    await this.settle();
  }

  /** Waits until the page has its answers, and has asked nothing more for a few frames. */
  async settle() {
    await this.page.evaluate(async () => {
      for (let quiet = 0; quiet < 5; quiet = document.body.ariaBusy === "true" ? 0 : quiet + 1) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** Clicks the button with some words, in the dialog if one is open. */
  async press(words, { settles = true } = {}) {
    const find = (words) => {
      const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
      return buttons.find((it) => (it.querySelector("b") ?? it).textContent.replace(/^\W+/, "").trim() === words);
    };
    await (await this.page.waitForFunction(find, {}, words)).click();
    if (settles) await this.settle();
  }

  /** A point on the screen for a side's name, a place on the tile, or the class of something and words in its label. */
  point(target) {
    return this.page.evaluate((target) => {
      const svg = document.querySelector(".easel svg");
      const place = { N: [0.5, -0.06], E: [1.06, 0.5], S: [0.5, 1.06], W: [-0.06, 0.5] }[target] ?? target;
      if (Array.isArray(place)) {
        const { x, y } = new DOMPoint(...place).matrixTransform(svg.getScreenCTM());
        return [x, y];
      }
      const [kind, words, rank = 0] = target.split(" ");
      const thing = [...svg.querySelectorAll(`.${kind}`)].filter((it) => it.textContent.toLowerCase().includes(words))[
        rank
      ];
      if (!thing) throw new Error(`there is no ${target}`);
      const { x, y, width, height } = thing.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, target);
  }

  async click(target) {
    await this.page.mouse.click(...(await this.point(target)));
    await this.settle();
  }

  async drag(from, to) {
    const { mouse } = this.page;
    const [start, end] = [await this.point(from), await this.point(to)];
    await mouse.move(...start);
    await mouse.down();
    await mouse.move(...end, { steps: 3 });
    await mouse.up();
    await this.settle();
  }

  /** Makes a tile with the sides that some letters stand for. */
  async newTile(edges) {
    await this.press("New tile");
    for (const [index, letter] of [...edges].entries()) {
      if (letter === "F") continue;
      await this.click("NESW"[index]);
      await this.press({ R: "Road", I: "River", C: "City" }[letter]);
    }
  }

  async tick() {
    await this.page.click(".selection [type=checkbox]");
    await this.settle();
  }

  async use(tool) {
    await this.page.click(`[data-tool$="${tool.includes(":") ? "" : ":"}${tool}"]`);
    await this.settle();
  }

  async run(tool, from, to) {
    await this.use(tool);
    await this.drag(from, to);
  }

  async stamp(tool, target) {
    await this.use(tool);
    await this.click(target);
  }
}
