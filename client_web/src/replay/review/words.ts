import { t } from "@lingui/core/macro";
import type { Action } from "../../game/rules";
import type { Board } from "../../protocol";
import { groupName } from "../../table/words";

/** An action as a choice, whether it was made or not. */
export function actionName(board: Board, action: Action): string {
  if (action.type !== "move") {
    return action.type === "deal" ? t({ message: "Deal", context: "verb" }) : t`Undo`;
  }
  const [cards, from, to] = [groupName(board, action), action.from + 1, action.to + 1];
  return t`Move ${cards} from column ${from} to column ${to}`;
}
