import { t } from "@lingui/core/macro";
import type { Session } from "../../net/session";
import { Icon } from "../../ui/Icon";

/** The one way from a result into the race's replay, which has the review and the proof. */
export function ReplayLink(props: { session: Session; race: number; class: string }) {
  const { code, mine } = props.session;
  const review = mine.value ? `#review/${mine.value.id}` : "";
  return (
    <a
      class={`btn ${props.class}`}
      href={`/r/${code}/races/${props.race}${review}`}
      target="_blank"
      rel="noopener"
    >
      <Icon name="eye" /> {review ? t`Review` : t`Watch the replay`}
    </a>
  );
}
