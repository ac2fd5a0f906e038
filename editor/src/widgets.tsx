// Small parts that several panels use.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Target } from "./protocol";
import { capitalised, dropPicture } from "./store";

export type Place = [number, number];

export const titled = (id: string) => capitalised(id.replaceAll("-", " "));

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const [element, opener] = [dialog.current, document.activeElement];
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => {
      element?.close();
      if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={props.title}
      onCancel={props.onClose}
      onPointerDown={(event) => event.target === dialog.current && props.onClose()}
    >
      <div>
        <header>
          <h2>{props.title}</h2>
          <button type="button" aria-label="Close" onClick={props.onClose}>
            ✕
          </button>
        </header>
        {props.children}
      </div>
    </dialog>
  );
}

/** Makes something in an SVG work as a button does for the keyboard. */
export function pressable(label: string, press: () => void) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press();
  };
  return { role: "button", tabindex: 0, "aria-label": label, onKeyDown } as const;
}

/** Where the pointer is, in an SVG's own units. */
export function placeIn(svg: SVGSVGElement, { clientX, clientY }: MouseEvent): Place {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [x, y];
}

export function isTyping(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0];
  return target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select, [contenteditable]");
}

/** Hears the keys that are pressed outside any field or dialog. */
export function useKeys(listener: (event: KeyboardEvent) => void) {
  useEffect(() => {
    const hear = (event: KeyboardEvent) =>
      !isTyping(event) && !document.querySelector("dialog[open]") && listener(event);
    document.addEventListener("keydown", hear);
    return () => document.removeEventListener("keydown", hear);
  });
}

/** Lets a picture's file be dropped on an element. */
export function takesPictures(onto: Target) {
  const onDrop = async (event: DragEvent) => {
    event.preventDefault();
    event.stopPropagation();
    const files = [...(event.dataTransfer?.files ?? [])];
    for (const file of onto.is === "sheet" ? files : files.slice(0, 1)) await dropPicture(file, onto);
  };
  return { onDragOver: (event: DragEvent) => event.preventDefault(), onDrop };
}

export function FileButton(props: {
  accept: string;
  onFile: (file: File) => Promise<unknown>;
  children: ComponentChildren;
}) {
  const input = useRef<HTMLInputElement>(null);
  const choose = async () => {
    const file = input.current?.files?.[0];
    if (file) await props.onFile(file);
    if (input.current) input.current.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {props.children}
      </button>
      <input ref={input} type="file" accept={props.accept} hidden onChange={choose} />
    </>
  );
}

export function PictureButton({ onto, children }: { onto: Target; children: ComponentChildren }) {
  return (
    <FileButton accept="image/*" onFile={(file) => dropPicture(file, onto)}>
      {children}
    </FileButton>
  );
}
