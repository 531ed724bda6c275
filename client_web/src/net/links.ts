import { computed, signal } from "@preact/signals";
import { request } from "./api";

interface ServerInfo {
  loopback: boolean;
  invite_origin: string | null;
}

const local = /^(localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(location.hostname);
const server = signal<ServerInfo | null>(null);

/** Settles once links are as good as they will get. Only a page on this machine has to ask. */
export const linksReady = (async () => {
  if (local) server.value = await request<ServerInfo>("/api/server").catch(() => null);
})();

/** Whether a link reaches nobody but this machine. */
export const onlyThisMachine = computed(() => server.value?.loopback ?? false);

/** The room's address as friends can open it, which `localhost` is not. */
export function roomLink(code: string, suffix = ""): string {
  return `${server.value?.invite_origin ?? location.origin}/r/${code}${suffix}`;
}
