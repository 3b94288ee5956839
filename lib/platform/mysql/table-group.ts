/** The two groups of tables, which may be on two servers. */
export type TableGroup = "shop" | "sale";
