import { t } from "@lingui/core/macro";
import { navigate } from "../router";
import { confirm } from "../ui/Dialog";
import { toast } from "../ui/toast";
import { enter, type Suits } from "./api";

/** Takes the player's name off today's result. A name that was given later could tell the cards. */
export function HideName({ suits, day }: { suits: Suits; day: string }) {
  const action = t`Hide my name`;
  async function hide() {
    const body = t`Your result stays on the list, unnamed. You cannot put your name back.`;
    if (!(await confirm({ title: t`Hide your name?`, body, action }))) return;
    enter(suits, "", day).then(
      () => navigate(location.pathname, { replace: true }),
      (refusal: Error) => toast(refusal.message),
    );
  }
  return (
    <button type="button" class="btn small" onClick={hide}>
      {action}
    </button>
  );
}
