import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { Icon } from "../Icon";
import { LanguageChoice } from "./LanguageChoice";
import { Logo } from "./Logo";
import { OperatorLinks } from "./OperatorLinks";
import { dark, switchTheme } from "./theme";
import "./Page.css";

interface Props {
  /** Controls for the header, in place of its links. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ tools, children }: Props) {
  return (
    <div class="page">
      <header class="page-head on-felt">
        <a class="brand" href="/">
          <Logo />
          Spider Race
        </a>
        <nav aria-label={t`Site`}>
          {tools ?? (
            <>
              <a class="btn quiet small" href="/me">{t`My games`}</a>
              <a class="btn quiet small wide-only" href="/how-to-play">{t`How to play`}</a>
            </>
          )}
          <ThemeButton />
        </nav>
      </header>
      <main class="page-main">{children}</main>
      <footer class="page-foot">
        {!tools && <a class="narrow-only" href="/how-to-play">{t`How to play`}</a>}
        <OperatorLinks />
        <LanguageChoice />
      </footer>
    </div>
  );
}

export function ThemeButton() {
  const label = dark.value ? t`Light theme` : t`Dark theme`;
  return (
    <button
      type="button"
      class="btn quiet small icon"
      aria-label={label}
      title={label}
      onClick={switchTheme}
    >
      <Icon name={dark.value ? "sun" : "moon"} />
    </button>
  );
}
