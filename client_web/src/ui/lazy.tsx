import { t } from "@lingui/core/macro";
import { type ComponentType, type FunctionComponent, h } from "preact";
import { useEffect } from "preact/hooks";
import { useLoad } from "./hooks";
import { loadLazyText } from "./language";
import { fileMissing } from "./upgrade";
import { Waiting } from "./Waiting";

/** The address of the sheet that only lazy screens need. The build fills it in. */
declare const LAZY_STYLES_URL: string;

let styles: Promise<unknown> | undefined;

function loadLazyStyles(): Promise<unknown> {
  styles ??= new Promise((onload, reject) => {
    const onerror = () => {
      styles = undefined;
      reject(new Error("The styles did not load."));
    };
    const sheet = { rel: "stylesheet", href: LAZY_STYLES_URL, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
  return styles;
}

/** A component whose code is fetched when it is first drawn. */
export function lazy<P extends object>(
  load: () => Promise<ComponentType<P>>,
): FunctionComponent<P> {
  let loaded: ComponentType<P> | undefined;
  const loadWhole = async () => {
    const text = loadLazyText().catch(fileMissing);
    return (await Promise.all([text.then(load), loadLazyStyles()]))[0];
  };
  return (props) => {
    const { value, error } = useLoad(loadWhole, load);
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
    ) : (
      <Waiting />
    );
  };
}
