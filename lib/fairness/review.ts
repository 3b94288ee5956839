import { once } from "@/lib/base/once";
import { type Page, readPage } from "@/lib/base/paging";
import { saleDb } from "@/lib/platform/mysql/db";
import { type Explained, explainGroups, type Group, groupAccounts, type Reason } from "./groups";
import { type Member, readMembers } from "./members";
import { readSharedSigns } from "./read-signs";
import type { SignKind } from "./signs";

// Nothing is stored but the merchant's marks: each page groups the sale as it is now.

export const REVIEW_FILTERS = ["all", "strong", "weak", "fine"] as const;
/** A larger group is shown, and acted on, in parts of this size. */
export const MAX_MEMBERS_SHOWN = 5000;
const GROUPS_PER_PAGE = 20;
const MEMBERS_PREVIEWED = 3;

type Filter = (typeof REVIEW_FILTERS)[number];

export type Review = Awaited<ReturnType<typeof readSharedSigns>> & { groups: Group[] };

/** `id` is its first member's. */
export type GroupSummary = { id: number; size: number; strong: boolean; fine: boolean; reasons: Reason[] };

export type GroupList = Page<GroupSummary & { preview: Member[] }> &
  Pick<Review, "accounts" | "partial"> & { counts: Record<Filter, number> };

/** `loose`: only a weak sign ties it to a strong group. */
export type GroupMember = Member & { shares: SignKind[]; loose: boolean };

const turns = once("reviewTurns", () => ({
  last: Promise.resolve(),
  waiting: new Map<number, Promise<Review>>(),
}));

/**
 * One at a time, as two large ones would not fit in the heap. Callers share one that has not begun, so none gets a
 * stale one. The queue is no longer than the number of pages that render at once.
 */
export function reviewSale(saleId: number): Promise<Review> {
  const { last, waiting } = turns();
  const review =
    waiting.get(saleId) ??
    last.then(async () => {
      waiting.delete(saleId);
      const read = await readSharedSigns(saleId);
      return { ...read, groups: groupAccounts(read.shared) };
    });
  if (!waiting.has(saleId)) {
    waiting.set(saleId, review);
    turns().last = review.then(
      () => {},
      () => {},
    );
  }
  return review;
}

/** A group is fine until it gains a member, or a strong sign where it had none. */
async function readFine(saleId: number): Promise<(group: Group) => boolean> {
  const rows = await saleDb().$queryRaw<{ id: number; strong: unknown }[]>`
    SELECT user_id AS id, strong FROM reviewed_buyer WHERE sale_id = ${saleId}`;
  const marks = new Map(rows.map(({ id, strong }) => [id, Boolean(strong)]));
  return ({ userIds, strong }) => userIds.every((id) => (strong ? marks.get(id) : marks.has(id)));
}

function summaryOf({ userIds, strong, reasons }: Explained, fine: boolean): GroupSummary {
  return { id: userIds[0] as number, size: userIds.length, strong, fine, reasons };
}

export async function listGroups(saleId: number, filter: Filter, page: number): Promise<GroupList> {
  const { groups, shared, accounts, partial } = await reviewSale(saleId);
  const isFine = await readFine(saleId);
  const all = groups.filter((group) => !isFine(group));
  const lists: Record<Filter, Group[]> = {
    all,
    strong: all.filter(({ strong }) => strong),
    weak: all.filter(({ strong }) => !strong),
    fine: groups.filter(isFine),
  };
  const shown = await readPage(page, GROUPS_PER_PAGE, ({ skip, take }) =>
    lists[filter].slice(skip, skip + take),
  );
  const previewed = ({ userIds }: Group): number[] => userIds.slice(0, MEMBERS_PREVIEWED);
  const members = await readMembers(saleId, shown.rows.flatMap(previewed));
  const rows = explainGroups(shown.rows, shared).map((group) => ({
    ...summaryOf(group, filter === "fine"),
    preview: members.filter(({ id }) => previewed(group).includes(id)),
  }));
  const counts = Object.fromEntries(REVIEW_FILTERS.map((name) => [name, lists[name].length]));
  return { ...shown, rows, accounts, partial, counts: counts as GroupList["counts"] };
}

/** The group that an account is in, if any. */
export async function readGroup(
  saleId: number,
  userId: number,
  page: number,
): Promise<(GroupSummary & Page<GroupMember>) | undefined> {
  const { groups, shared } = await reviewSale(saleId);
  const [group] = explainGroups(
    groups.filter(({ userIds }) => userIds.includes(userId)),
    shared,
  );
  if (!group) return undefined;
  const { userIds, kindsOf } = group;
  const loose = new Set(userIds.slice(userIds.length - group.loose));
  const shown = await readPage(page, MAX_MEMBERS_SHOWN, ({ skip, take }) => userIds.slice(skip, skip + take));
  const rows = (await readMembers(saleId, shown.rows)).map((member) => ({
    ...member,
    shares: [...(kindsOf.get(member.id) ?? [])],
    loose: loose.has(member.id),
  }));
  return { ...summaryOf(group, (await readFine(saleId))(group)), ...shown, rows };
}
