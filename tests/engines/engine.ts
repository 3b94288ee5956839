/** A running browser with one page. Each step waits for the element that its XPath names. */
export type Engine = {
  version: string;
  open: (url: string) => Promise<unknown>;
  type: (xpath: string, text: string) => Promise<unknown>;
  click: (xpath: string) => Promise<unknown>;
  waitFor: (xpath: string) => Promise<unknown>;
  text: () => Promise<string>;
  stop: () => Promise<unknown>;
};

/** `proxyPort` is a closed port on loopback, where every request for another host ends. */
export type Launch = (surroundings: { home: string; proxyPort: number }) => Promise<Engine>;

export const STEP_TIMEOUT_MS = 30_000;
