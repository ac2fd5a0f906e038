// A running editor in a real browser, and what a person's hand can do with it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import puppeteer from "puppeteer-core";

export const PROGRAM = resolve(process.env.TILEWRIGHT ?? "../target/debug/tilewright");

export const BROWSERS = {
  chromium: {
    executablePath: "/usr/bin/chromium",
    // Its sandbox refuses to run as root.
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...(process.getuid() ? [] : ["--no-sandbox"])],
  },
  firefox: { browser: "firefox", executablePath: "/usr/bin/firefox-esr" },
};

export class Desk {
  complaints = [];

  /** Begins at the start page, unless a pack is given. */
  static async open(browser, ...pack) {
    const desk = new Desk();
    desk.folder = mkdtempSync(join(tmpdir(), "tilewright-"));
    const options = { cwd: desk.folder, env: { ...process.env, XDG_CACHE_HOME: desk.folder } };
    desk.editor = spawn(PROGRAM, ["edit", "--port", "0", ...pack], options);
    const [address] = await once(desk.editor.stdout, "data");
    const downloadBehavior = { policy: "allow", downloadPath: desk.folder };
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": desk.folder,
      "pdfjs.disabled": true,
    };
    desk.browser = await puppeteer.launch({
      ...BROWSERS[browser],
      ...(browser === "firefox" ? { extraPrefsFirefox } : { downloadBehavior }),
    });
    desk.page = await desk.browser.newPage();
    desk.page.on("pageerror", (error) => desk.complaints.push(error.message));
    await desk.page.setViewport({ width: 1440, height: 860 });
    await desk.page.goto(String(address).trim());
    return desk;
  }

  async close() {
    await this.browser.close();
    this.editor.kill();
    rmSync(this.folder, { recursive: true });
  }

  read(path) {
    return readFileSync(join(this.folder, path), "utf8");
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
  async press(words) {
    const find = (words) => {
      const buttons = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
      return buttons.find((it) => (it.querySelector("b") ?? it).textContent.replace(/^\W+/, "").trim() === words);
    };
    await (await this.page.waitForFunction(find, {}, words)).click();
    await this.settle();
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
