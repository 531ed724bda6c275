import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";

/** Draws the component again every `ms`, for one that shows the time. */
export function useTick(ms: number): void {
  const [, tick] = useReducer((n: number, _: unknown) => n + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, ms);
    return () => clearInterval(timer);
  }, [ms]);
}

export function useTitle(text: string): void {
  // A plain effect waits for a frame or a timer, and a hidden tab may get neither for a minute.
  useLayoutEffect(() => {
    document.title = text ? `${text} · Spider Race` : "Spider Race";
  }, [text]);
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    media.onchange = () => setMatches(media.matches);
    setMatches(media.matches);
    return () => {
      media.onchange = null;
    };
  }, [query]);
  return matches;
}

/** The outcome of `load`, which runs again when `key` changes. Both are unset while it runs. */
export function useLoad<T>(load: () => Promise<T>, key: unknown): { value?: T; error?: Error } {
  const [state, setState] = useState<{ key: unknown; value?: T; error?: Error }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ key, value }),
      (error: Error) => wanted && setState({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return state && state.key === key ? state : {};
}
