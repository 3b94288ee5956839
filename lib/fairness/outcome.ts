export const GROUP_ACTIONS = ["cancel", "remove", "block", "fine", "reopen"] as const;

export type GroupAction = (typeof GROUP_ACTIONS)[number];

/**
 * Why something of an account was left as it was. `paidMeanwhile`: it would refund more than the merchant was shown.
 * `holdsUnits`: removing entries leaves what the account has won or bought. `failed`: a fault, or a change meanwhile.
 */
export type Obstacle = "shipped" | "disputed" | "paidMeanwhile" | "holdsUnits" | "admin" | "failed";

/** What acting on a group did. */
export type Outcome = {
  entries: number;
  /** Holds and unpaid orders. */
  cancelled: number;
  refunded: number;
  refundedMinor: number;
  blocked: number;
  left: { userId: number; obstacle: Obstacle }[];
  /** Its time ran out. The same request goes on from there. */
  unfinished: boolean;
};

export function emptyOutcome(): Outcome {
  return { entries: 0, cancelled: 0, refunded: 0, refundedMinor: 0, blocked: 0, left: [], unfinished: false };
}
