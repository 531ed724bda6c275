/** The room code in what someone typed or pasted: any case, stray spaces, or a whole link. */
export function roomCode(text: string): string | null {
  const code = text.match(/\/r\/([^/?#\s]+)/i)?.[1] ?? text;
  const bare = code.replace(/%20|[\s.,-]/g, "").toUpperCase();
  return /^[A-Z0-9]{1,32}$/.test(bare) ? bare : null;
}
