import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { roomCode } from "../../net/code";
import { navigate } from "../../router";
import { Problem } from "../../ui/Problem";

export function JoinByCode() {
  const [text, setText] = useState("");
  const [wrong, setWrong] = useState(false);
  function onSubmit(event: Event) {
    event.preventDefault();
    const code = roomCode(text);
    setWrong(!code);
    // A pasted link keeps its page, and its key or token.
    const rest = text.match(/\/r\/\w+((?:\/(?:watch|races\/\d+))?\/?(?:#\S*)?)/)?.[1] ?? "";
    if (code) navigate(`/r/${code}${rest}`);
  }
  return (
    <form onSubmit={onSubmit}>
      <div class="inline-form">
        <input
          aria-label={t`Room code or link`}
          placeholder={t`Room code or link`}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          aria-invalid={wrong}
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterKeyHint="go"
        />
        <button type="submit" class="btn">
          {t`Join`}{" "}
        </button>
      </div>
      <Problem text={wrong && t`A room’s code has only letters and digits.`} />
    </form>
  );
}
