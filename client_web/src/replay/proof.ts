// A library and not `crypto.subtle`, which a page on a plain-http LAN address does not have.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { RaceRecord, Suits } from "../protocol";

const BLOCKS: Record<Suits, string> = { 1: "SSSSSSSS", 2: "SHSHSHSH", 4: "SHDCSHDC" };

const digest = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** The published shuffle: the deck's positions, sorted by the digest of `{seed}:{position}`. */
export function shuffle(seed: string, suits: Suits): string[] {
  return [...BLOCKS[suits]]
    .flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit))
    .map((card, position) => ({ card, key: digest(`${seed}:${position}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ card }) => card);
}

export function matchesCommitment({ salt, cards, commitment }: RaceRecord): boolean {
  return digest(`${salt}:${cards.join(" ")}`) === commitment;
}

/** Whether the cards are the seed's shuffle; null if the host gave them without a seed. */
export function matchesSeed({ seed, cards, settings }: RaceRecord): boolean | null {
  return seed === null ? null : shuffle(seed, settings.suits).join() === cards.join();
}
