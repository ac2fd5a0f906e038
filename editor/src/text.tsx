// The pack's files as text, beside the picture.

import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useRef, useState } from "preact/hooks";
import { allFindings } from "./findings";
import type { FindingView, State, TextFile } from "./protocol";
import { now, send } from "./store";

/** Typing is saved once it has paused for this long. */
const PAUSE_MS = 350;
const FROM_HOST = Annotation.define<boolean>();

const LOOK = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
      { tag: tags.string, color: "var(--string)" },
      { tag: [tags.number, tags.atom, tags.bool], color: "var(--accent)" },
    ]),
  ),
  EditorView.theme({
    "&": { height: "100%", fontSize: "12.5px" },
    ".cm-content": { caretColor: "var(--ink)" },
    ".cm-gutters": { background: "transparent", color: "var(--faint)", border: "none" },
    ".cm-activeLine": { background: "#8882" },
    ".cm-tooltip": { background: "var(--panel)" },
  }),
];

/** One file in CodeMirror, kept in step with the host. */
class Sheet {
  readonly view: EditorView;
  /** That of the text from which the typing began. */
  #version: string;
  #isDirty = false;
  #timer = 0;

  constructor(
    readonly file: TextFile,
    parent: ShadowRoot,
  ) {
    this.#version = file.version;
    const step = (ask: "undo" | "redo") => () => {
      this.save();
      send(() => ({ ask }));
      return true;
    };
    const extensions = [
      LOOK,
      lineNumbers(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": file.path }),
      file.path.toLowerCase().endsWith(".toml") ? StreamLanguage.define(toml) : [],
      keymap.of([
        { key: "Mod-z", run: step("undo") },
        { key: "Mod-y", run: step("redo") },
        { key: "Mod-Shift-z", run: step("redo") },
        ...defaultKeymap,
      ]),
      EditorView.domEventHandlers({ blur: () => void this.save() }),
      EditorView.updateListener.of(({ transactions }) => {
        if (!transactions.some((it) => it.docChanged && !it.annotation(FROM_HOST))) return;
        this.#isDirty = true;
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.save(), PAUSE_MS);
      }),
    ];
    this.view = new EditorView({ state: EditorState.create({ doc: file.text, extensions }), parent, root: parent });
  }

  get isDirty() {
    return this.#isDirty;
  }

  async save() {
    let text: string | undefined;
    const answer = await send(() => {
      text = this.#isDirty ? this.view.state.doc.toString() : undefined;
      return text === undefined ? null : { ask: "type", file: this.file.path, version: this.#version, text };
    });
    // If it was not taken, it is still to be saved.
    if (answer?.is !== "state") return;
    const saved = answer.state.files.find(({ path }) => path === this.file.path);
    if (saved && saved.text === text) this.#version = saved.version;
    this.#isDirty = this.view.state.doc.toString() !== text;
    const latest = now().state;
    if (latest) this.show(latest);
  }

  show(state: State) {
    const file = state.files.find(({ path }) => path === this.file.path);
    if (!file || this.#isDirty) return;
    this.#version = file.version;
    const [old, { text }] = [this.view.state.doc.toString(), file];
    if (old !== text) {
      let [from, after] = [0, 0];
      while (from < old.length && old[from] === text[from]) from++;
      while (after < Math.min(old.length, text.length) - from && old.at(-1 - after) === text.at(-1 - after)) after++;
      const changes = { from, to: old.length - after, insert: text.slice(from, text.length - after) };
      this.view.dispatch({ changes, annotations: FROM_HOST.of(true), effects: EditorView.scrollIntoView(from) });
    }
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        allFindings(state.view).flatMap((found) => this.#underline(found, file.name)),
      ),
    );
  }

  #underline({ excerpts: [place], severity, message, help, fix }: FindingView, name: string): Diagnostic[] {
    const { doc } = this.view.state;
    if (place?.file !== name || place.line > doc.lines) return [];
    const line = doc.line(place.line);
    const from = line.from + [...line.text].slice(0, place.column - 1).join("").length;
    const actions = fix ? [{ name: "Fix it", apply: () => void send(() => ({ ask: "fix", fix })) }] : [];
    const to = Math.min(from + place.marked.length, line.to);
    return [
      {
        from,
        to,
        severity: severity === "error" ? "error" : "warning",
        message: [message, ...help].join("\n"),
        actions,
      },
    ];
  }

  reveal(tile: string) {
    const text = this.view.state.doc.toString();
    const at = Math.max(text.indexOf(`id = "${tile}"`), text.indexOf(`id = '${tile}'`));
    if (at < 0 || this.view.hasFocus) return;
    this.view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { y: "center" }) });
  }
}

export function Text({ state, tile }: { state: State; tile?: string }) {
  const [path, setPath] = useState<string>();
  const file = state.files.find((file) => file.path === path) ?? state.files[0];
  const [holder, sheet] = [useRef<HTMLDivElement>(null), useRef<Sheet | null>(null)];
  useEffect(() => {
    if (!file || !holder.current) return;
    // In a shadow root, CodeMirror's styles need no leave from the page's security policy.
    const own = new Sheet(file, holder.current.shadowRoot ?? holder.current.attachShadow({ mode: "open" }));
    const warn = (event: Event) => own.isDirty && event.preventDefault();
    sheet.current = own;
    addEventListener("beforeunload", warn);
    return () => {
      removeEventListener("beforeunload", warn);
      own.save();
      own.view.destroy();
    };
  }, [file?.name]);
  useEffect(() => sheet.current?.show(state), [state, file?.name]);
  useEffect(() => void (tile && sheet.current?.reveal(tile)), [tile, file?.name]);
  return (
    <aside class="text">
      <select aria-label="File" value={file?.path} onChange={({ currentTarget }) => setPath(currentTarget.value)}>
        {state.files.map(({ path }) => (
          <option key={path}>{path}</option>
        ))}
      </select>
      <div ref={holder} />
    </aside>
  );
}
