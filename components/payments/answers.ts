/** Why a shop route did not do what the page asked. */
export type Refusal = { code: string; rule?: string; message?: string; problems?: object };
