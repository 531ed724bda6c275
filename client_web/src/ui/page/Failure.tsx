import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useTitle } from "../hooks";
import { Logo } from "./Logo";
import "./Failure.css";

interface Props {
  title: string;
  children?: ComponentChildren;
}

/** One short matter under a spider on its thread. */
export function Hanging({ title, children }: Props) {
  useTitle(title);
  return (
    <div class="hanging stack">
      <Logo />
      <h1>{title}</h1>
      {children}
    </div>
  );
}

/** What went wrong, with at least one way on. */
export function Failure({ title, children }: Props) {
  return (
    <Hanging title={title}>
      {children}
      <a href="/">{t`Back to the home page`}</a>
    </Hanging>
  );
}
