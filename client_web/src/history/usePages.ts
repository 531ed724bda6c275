import { useState } from "preact/hooks";
import { request } from "../net/api";
import { toast } from "../ui/toast";

/** The pages of a list so far. `more` fetches the next, and is unset after the last. */
export function usePages<P>(first: P, next: (page: P) => string | null) {
  const [pages, setPages] = useState([first]);
  const path = next(pages.at(-1) ?? first);
  const fetchNext = (path: string) =>
    request<P>(path).then(
      // Not added to the latest state, so that two quick presses give the page once.
      (page) => setPages([...pages, page]),
      (refusal: Error) => toast(refusal.message),
    );
  return { pages, more: path ? () => fetchNext(path) : undefined };
}
