/** A running browser with one page, and the few WebDriver commands that a purchase needs. */
export type Engine = {
  version: string;
  open: (url: string) => Promise<unknown>;
  /** The element's id. Rejects if there is none yet. */
  find: (xpath: string) => Promise<string>;
  type: (id: string, text: string) => Promise<unknown>;
  click: (id: string) => Promise<unknown>;
  textOf: (id: string) => Promise<string>;
  stop: () => Promise<unknown>;
};

/** `proxyPort` is a closed port on loopback, where every request for another host ends. */
export type Launch = (surroundings: { home: string; proxyPort: number }) => Promise<Engine>;

export const STEP_TIMEOUT_MS = 30_000;

/** The key under which WebDriver gives an element's id. */
export const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
