/** The server's clock, estimated from round trips. */
export class ServerClock {
  private offset = 0;
  private error = Number.POSITIVE_INFINITY;

  /** `sent` and `received` are on this page's monotonic clock, `now` on the server's. */
  sample(sent: number, now: number, received: number): void {
    const error = (received - sent) / 2;
    const offset = now - (sent + error);
    // A slower round trip is worse evidence, unless it proves the estimate wrong, as it does
    // after the device has slept.
    if (error <= this.error || Math.abs(offset - this.offset) > error + this.error) {
      this.offset = offset;
      this.error = error;
    }
  }

  at(local: number): number {
    return local + this.offset;
  }
}
