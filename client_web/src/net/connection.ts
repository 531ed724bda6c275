import { t } from "@lingui/core/macro";
import { decode, encode } from "@msgpack/msgpack";
import { Close, type Join, type Notice, type Request } from "../protocol";
import type { Reason } from "../ui/wording";
import { Drifted } from "./changes";
import { ServerClock } from "./clock";
import { withNamesTranslated } from "./names";

/** Silence after which the server is pinged: longer when no answer is due. */
export const QUIET_MS = { idle: 4_000, waiting: 2_000 };
/** Silence after a ping that means the link is dead. */
export const DEAD_MS = 4_000;
/** From dialling to the welcome, which may wait for the room to move between nodes. */
export const JOIN_MS = 8_000;
export const MAX_BACKOFF_MS = 5_000;
const CLOCK_SAMPLES = 3;

export interface Owner {
  /** The `join` for a new socket. */
  join(): Join;
  /** If this throws `Drifted`, the room is joined again. */
  receive(notice: Notice): void;
  /** The link is down, and will be tried again. */
  dropped(reason?: Reason): void;
  /** The link is down for good. */
  failed(reason: Reason): void;
}

/** The ways to the server. */
export interface Network {
  /** Naming the room keeps the handshake from waiting behind a crowd at another. */
  open(to: Pick<Join, "room" | "role">): WebSocket;
  /** Whether the server answers over HTTP. */
  probe(): Promise<boolean>;
}

const FINAL: Record<number, Reason> = {
  [Close.REPLACED]: { code: "replaced", message: t`Another tab or device took this seat.` },
  [Close.REMOVED]: { code: "removed", message: t`The host removed you from this room.` },
};

/** One joined socket at a time, dialled again for as long as that can help. */
export class Connection {
  private readonly clock = new ServerClock();
  private socket: WebSocket | null = null;
  private joined = false;
  private closed = false;
  private failures = 0;
  /** Whether the latest socket never opened. */
  private unreached = false;
  private joinSent = 0;
  private samples = 0;
  /** What the one timer is waiting for. */
  private watching: "idle" | "waiting" | "pong" = "idle";
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly owner: Owner,
    private readonly network: Network,
  ) {
    this.dial();
  }

  /** Unix milliseconds on the server's clock. */
  now(): number {
    return this.clock.at(performance.now());
  }

  /** Whether it was sent: nothing is queued while the link is down. */
  send(request: Request): boolean {
    if (!this.joined) return false;
    this.write(request);
    if (this.watching === "idle") this.watch("waiting");
    return true;
  }

  /** The page or the network has come back: try now, or check that the socket survived. */
  wake(): void {
    if (this.closed) return;
    if (!this.socket) this.redial();
    else if (this.joined) this.ping();
  }

  close(): void {
    this.closed = true;
    this.hangUp();
  }

  /** Firefox holds a socket back for up to a minute after several have failed, so few may fail. */
  private async redial(): Promise<void> {
    const reachable = !this.unreached || (await this.network.probe());
    if (this.closed || this.socket) return;
    if (reachable) this.dial();
    else this.retry();
  }

  private dial(): void {
    const socket = this.network.open(this.owner.join());
    this.unreached = true;
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.unreached = false;
      this.joinSent = performance.now();
      this.write(this.owner.join());
    };
    let isHeat = false;
    socket.onmessage = ({ data }) => {
      const notice = decode(data as ArrayBuffer) as Notice;
      if (notice.type === "welcome") isHeat = Boolean(notice.room?.heat);
      this.receive(withNamesTranslated(notice, isHeat));
    };
    socket.onclose = ({ code }) => {
      const reason = FINAL[code];
      if (reason) this.fail(reason);
      else this.retry();
    };
    // Ever longer, or a link too slow to carry the welcome in time would never get one.
    this.after(JOIN_MS * Math.min(1 + this.failures, 3), () => this.retry());
  }

  private receive(notice: Notice): void {
    if (notice.type === "error" && (!this.joined || /^(replaced|removed)$/.test(notice.code))) {
      if (/^(unavailable|rate_limited)$/.test(notice.code)) this.retry(notice);
      else this.fail(notice);
      return;
    }
    if (notice.type === "welcome") {
      this.joined = true;
      this.failures = 0;
      this.samples = 0;
    }
    if (!this.joined) return;
    this.watch("idle");
    if (notice.type === "welcome" || notice.type === "pong") {
      const sent = notice.type === "pong" ? notice.sent : this.joinSent;
      this.clock.sample(sent, notice.now, performance.now());
      if (this.samples++ < CLOCK_SAMPLES) this.ping();
    }
    try {
      this.owner.receive(notice);
    } catch (error) {
      if (!(error instanceof Drifted)) throw error;
      this.retry();
    }
  }

  private watch(state: "idle" | "waiting"): void {
    this.watching = state;
    this.after(QUIET_MS[state], () => this.ping());
  }

  private ping(): void {
    this.write({ type: "ping", sent: Math.floor(performance.now()) });
    if (this.watching === "pong") return;
    this.watching = "pong";
    this.after(DEAD_MS, () => this.retry());
  }

  private retry(reason?: Reason): void {
    this.hangUp();
    // Jitter, so that a whole room does not come back in the same instant.
    const delay = Math.min(250 * 2 ** this.failures++, MAX_BACKOFF_MS) * (1 - Math.random() / 2);
    this.after(delay, () => this.redial());
    this.owner.dropped(reason);
  }

  private fail(reason: Reason): void {
    this.close();
    this.owner.failed(reason);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.joined = false;
    if (!this.socket) return;
    // A dead socket can take minutes to report its close, long after its successor has joined.
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private write(request: Request): void {
    this.socket?.send(encode(request, { ignoreUndefined: true }));
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}
