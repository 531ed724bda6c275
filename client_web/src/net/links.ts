import { computed, signal } from "@preact/signals";
import { contact } from "../ui/page/OperatorLinks";
import { request } from "./api";

interface ServerInfo {
  loopback: boolean;
  invite_origin: string | null;
  contact: string | null;
}

const local = /^(localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(location.hostname);
const server = signal<ServerInfo | null>(null);

const asked = (async () => {
  const told = await request<ServerInfo>("/api/server").catch(() => null);
  contact.value = told?.contact ?? undefined;
  if (local) server.value = told;
})();

/** Settles once links are as good as they will get. Only a page on this machine has to wait. */
export const linksReady = local ? asked : Promise.resolve();

/** Whether a link reaches nobody but this machine. */
export const onlyThisMachine = computed(() => server.value?.loopback ?? false);

/** A page's address as other devices can open it, which `localhost` is not. */
export function siteLink(path: string): string {
  return (server.value?.invite_origin ?? location.origin) + path;
}

export function roomLink(code: string, suffix = ""): string {
  return siteLink(`/r/${code}${suffix}`);
}

/** The path of today's deal, or of an earlier day's. */
export function dayPath(suits: number, day?: string): string {
  return `/today/${suits}${day ? `/${day}` : ""}`;
}

/** The path of the replay of one deal of a rush, counting from 1, with a racer's board first. */
export function dealPath(code: string, race: number, deal: number, player: string): string {
  return `/r/${code}/races/${race}#deal/${deal}/${player}`;
}
