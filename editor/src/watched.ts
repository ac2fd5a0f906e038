// Values that parts of the page follow.

import { useEffect, useState } from "preact/hooks";

export function watched<T extends object>(value: T) {
  const listeners = new Set<(value: T) => void>();
  return {
    now: () => value,
    update(change: Partial<T>) {
      value = { ...value, ...change };
      for (const listener of listeners) listener(value);
    },
    /** Hears of each change at once, and so before the page is drawn anew. */
    listen: (listener: (value: T) => void) => void listeners.add(listener),
    useValue(): T {
      const [, setSeen] = useState(value);
      useEffect(() => {
        listeners.add(setSeen);
        setSeen(value);
        return () => listeners.delete(setSeen);
      }, []);
      return value;
    },
  };
}
