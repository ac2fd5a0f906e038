// The two things that can be behind the page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";

export const PROGRAM = resolve(process.env.TILEWRIGHT ?? "../target/debug/tilewright");
export const SITE = resolve("../site/built");

export async function startProgram(folder, ...pack) {
  const options = { cwd: folder, env: { ...process.env, XDG_CACHE_HOME: join(folder, ".cache") } };
  const editor = spawn(PROGRAM, ["edit", "--port", "0", ...pack], options);
  const address = String((await once(editor.stdout, "data"))[0]).trim();
  const { origin, hash } = new URL(address);
  const ask = async (request) => {
    const headers = { Origin: origin, "X-Token": hash.slice(1) };
    return (await fetch(`${origin}/ask`, { method: "POST", headers, body: JSON.stringify(request) })).json();
  };
  return { address, ask, stop: () => editor.kill() };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves the site from a folder below the top, with no header but the type, and notes what it is asked. */
export class FileServer {
  asked = [];

  static async start() {
    const files = new FileServer();
    files.server = createServer(({ method, url }, response) => {
      files.asked.push(`${method} ${url}`);
      const [, name] = url.match(/^\/tiles\/([\w.-]*)$/) ?? [];
      const file = join(SITE, name || "index.html");
      if (name === undefined || !existsSync(file)) return response.writeHead(404).end();
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
      response.end(readFileSync(file));
    });
    await once(files.server.listen(0, "127.0.0.1"), "listening");
    files.address = `http://127.0.0.1:${files.server.address().port}/tiles/`;
    return files;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
