import { t } from "@lingui/core/macro";
import { type ComponentType, type FunctionComponent, h } from "preact";
import { useEffect } from "preact/hooks";
import { useLoad } from "./hooks";
import { loadLazyText } from "./language";
import { fileMissing } from "./upgrade";

/** A component whose code is fetched when it is first drawn. */
export function lazy<P extends object>(
  load: () => Promise<ComponentType<P>>,
): FunctionComponent<P> {
  let loaded: ComponentType<P> | undefined;
  const loadWithText = () => loadLazyText().catch(fileMissing).then(load);
  return (props) => {
    const { value, error } = useLoad(loadWithText, load);
    useEffect(() => error && fileMissing(), [error]);
    loaded ??= value;
    if (loaded) return h(loaded, props);
    // A browser does not fetch a module again once that has failed.
    return error ? (
      <p class="note warn spread" role="alert">
        {t`This part of the page did not load.`}
        <button
          type="button"
          class="btn small"
          onClick={() => location.reload()}
        >{t`Reload`}</button>
      </p>
    ) : null;
  };
}
