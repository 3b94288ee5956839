/** What a client saw. NO_REPLY stands for a refused or broken connection, or for a wait that it gave up. */
export type Reply = { code: string; orderId?: number };

/** One purchase or deduction, with the replies to all its tries. `buyer` is an email, or a stock API buyerId. */
export type Purchase = {
  via: "shop" | "api";
  buyer: string;
  key: string;
  itemId: number;
  quantity: number;
  replies: Reply[];
};

/** All that the clients asked for in one sale, and all that they were told. */
export type Round = {
  saleId: number;
  limits: Record<number, number>;
  purchases: Purchase[];
  /** Orders whose payment, or cancellation, the shop confirmed. */
  paid: number[];
  cancelled: number[];
  /** The orderIds whose cancellation the stock API confirmed, and those for which it was asked at all. */
  cancelledKeys: string[];
  cancelAskedKeys: string[];
  /** Who asked to join a line, and the tickets that were handed out. */
  joiners: string[];
  tickets: { buyer: string; ticket: string }[];
  /** By item: every stock that a restock asked for. */
  stocks: Record<number, number[]>;
};
