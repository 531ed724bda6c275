/** A code as the server makes them, as a word among others. */
const WHOLE_CODE = /\b[AC-HJKMNPQRT-Y3479]{6}\b/i;

/** The room code in what someone typed or pasted: any case, stray spaces, a heading or a link. */
export function roomCode(text: string): string | null {
  const code =
    text.match(/\/r\/([^/?#\s]+)/i)?.[1] ?? (/\s/.test(text) && text.match(WHOLE_CODE)?.[0]);
  const bare = (code || text).replace(/%20|[\s.,-]/g, "").toUpperCase();
  return /^[A-Z0-9]{1,32}$/.test(bare) ? bare : null;
}
