declare module "*.css";

declare module "*.po" {
  const messages: import("@lingui/core").Messages;
  export default messages;
  /** The messages that only lazy screens show. */
  export function rest(): Promise<{ default: typeof messages }>;
}

// tsconfig.json stops at ES2022, but every browser that we support has these two of ES2023.
interface ReadonlyArray<T> {
  findLast(test: (item: T, index: number) => unknown): T | undefined;
  findLastIndex(test: (item: T, index: number) => unknown): number;
}

interface Array<T> extends Pick<ReadonlyArray<T>, "findLast" | "findLastIndex"> {}
