import type { Session } from "../../net/session";
import type { Notice, Request } from "../../protocol";
import { keepTokens } from "./tokens";

/** Sends an organiser's request. Resolves to nothing once it is done, or else to why it is not. */
export function ask(session: Session, request: Request): Promise<string | undefined> {
  const logged = session.tournament.value?.log.length ?? 0;
  const isAnswer = (notice: Notice) => {
    if (request.type === "enrol" || request.type === "reissue") return notice.type === "links";
    if (request.type === "configure") return notice.type === "room";
    return notice.type === "tournament" && (notice.tournament?.log.length ?? 0) > logged;
  };
  return new Promise((resolve) => {
    if (!session.send(request)) return resolve("You are offline.");
    const stop = session.subscribe((notice) => {
      if (notice.type === "links") keepTokens(session.code, notice.links);
      if (notice.type === "error" && notice.request === request.type) resolve(notice.message);
      else if (notice.type === "welcome") resolve("The connection dropped. See the log first.");
      else if (isAnswer(notice)) resolve(undefined);
      else return;
      stop();
    });
  });
}
