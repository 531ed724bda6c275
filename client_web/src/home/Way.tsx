import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../ui/Icon";

interface Props {
  icon: IconName;
  title: string;
  text: string;
  /** The controls that start it. */
  children: ComponentChildren;
}

/** One line of the home page's list of ways to play. */
export function Way({ icon, title, text, children }: Props) {
  return (
    <li class="panel way">
      <span class="way-icon">
        <Icon name={icon} />
      </span>
      <div class="way-words">
        <h2>{title}</h2>
        <p class="muted small">{text}</p>
      </div>
      <div class="way-go">{children}</div>
    </li>
  );
}
