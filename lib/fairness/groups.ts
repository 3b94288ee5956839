import { groupBy } from "@/lib/base/group-by";
import { isStrong, type SharedSign, SIGN_KINDS, type SignKind } from "./signs";

// Strong signs chain: whoever shares a card with one account and a phone with another joins the two. Weak signs never
// do, or one student on a carrier's network would join a campus to a reseller. An account is in one group at most.

/** `accounts` of the group share `values` different cards, buildings or the like. */
export type Reason = { kind: SignKind; accounts: number; values: number };

export type Group = {
  /** Its members are likely one person. Otherwise they only share a weak sign. */
  strong: boolean;
  /** By id, with the loose ones last. */
  userIds: number[];
  /** How many members of a strong group are in it by a weak sign alone. */
  loose: number;
};

/** Fewer linked accounts than this are as likely a couple. */
const MIN_LINKED = 3;

/** Union-find over the accounts that have a strong link. */
class Links {
  readonly #parents = new Map<number, number>();

  rootOf(userId: number): number | undefined {
    let [at, parent] = [userId, this.#parents.get(userId)];
    while (parent !== undefined && parent !== at) {
      const grandparent = this.#parents.get(parent) as number;
      this.#parents.set(at, grandparent);
      [at, parent] = [grandparent, this.#parents.get(grandparent)];
    }
    return parent;
  }

  join(userIds: number[]): void {
    const roots = userIds.map((userId) => this.rootOf(userId) ?? userId);
    for (const root of roots) this.#parents.set(root, roots[0] as number);
  }

  sets(): Map<number | undefined, number[]> {
    return groupBy([...this.#parents.keys()], (userId) => this.rootOf(userId));
  }
}

/** The linked accounts among a weak sign's, if they are most of them. Then it is their own domain, line or house. */
function ownersOf({ userIds }: SharedSign, links: Links): number[] {
  if (userIds.length < MIN_LINKED) return [];
  const owners = [...groupBy(userIds, (userId) => links.rootOf(userId))].flatMap(([root, own]) =>
    root !== undefined && own.length >= MIN_LINKED ? own : [],
  );
  return owners.length * 2 > userIds.length ? owners : [];
}

const byId = (a: number, b: number): number => a - b;

function strongGroups(strong: SharedSign[], weak: SharedSign[]): Group[] {
  const links = new Links();
  for (const { userIds } of strong) links.join(userIds);
  const owned = weak
    .map((sign) => ({ sign, owners: ownersOf(sign, links) }))
    .filter(({ owners }) => owners[0]);
  for (const { owners } of owned) links.join(owners);

  const looseRoots = new Map<number, number | undefined>();
  for (const { sign, owners } of owned) {
    const others = sign.userIds.filter((userId) => links.rootOf(userId) === undefined);
    // A reseller may live among neighbours, who make a group of their own.
    if (sign.kind === "building" && others.length > 1) continue;
    for (const userId of others)
      if (!looseRoots.has(userId)) looseRoots.set(userId, links.rootOf(owners[0] as number));
  }
  const looseByRoot = groupBy(looseRoots.keys(), (userId) => looseRoots.get(userId));
  return [...links.sets()].map(([root, linked]) => {
    const loose = looseByRoot.get(root) ?? [];
    return { strong: true, userIds: linked.sort(byId).concat(loose.sort(byId)), loose: loose.length };
  });
}

/** One for each weak sign, the most widely shared first, of the accounts that are in no group yet. */
function weakGroups(weak: SharedSign[], grouped: Set<number>): Group[] {
  const free = (userIds: number[]): number[] => userIds.filter((userId) => !grouped.has(userId));
  const groups: Group[] = [];
  for (const sharers of weak.map(({ userIds }) => free(userIds)).sort((a, b) => b.length - a.length)) {
    const userIds = free(sharers);
    if (userIds.length < 2) continue;
    for (const userId of userIds) grouped.add(userId);
    groups.push({ strong: false, userIds: userIds.sort(byId), loose: 0 });
  }
  return groups;
}

/** Largest first. */
export function groupAccounts(shared: SharedSign[]): Group[] {
  const weak = shared.filter(({ kind }) => !isStrong(kind));
  const strong = strongGroups(
    shared.filter(({ kind }) => isStrong(kind)),
    weak,
  );
  return [...strong, ...weakGroups(weak, new Set(strong.flatMap(({ userIds }) => userIds)))].sort(
    (a, b) => b.userIds.length - a.userIds.length,
  );
}

export type Explained = Group & {
  /** The most telling first. */
  reasons: Reason[];
  /** What each member shares with another. */
  kindsOf: Map<number, Set<SignKind>>;
};

/** Apart from the grouping, because a page shows only a few groups. */
export function explainGroups(groups: Group[], shared: SharedSign[]): Explained[] {
  const explained = groups.map((group): Explained => ({ ...group, reasons: [], kindsOf: new Map() }));
  const groupOf = new Map(
    explained.flatMap((group) => group.userIds.map((userId) => [userId, group] as const)),
  );
  for (const { kind, userIds } of shared) {
    const members = userIds.filter((userId) => groupOf.has(userId));
    for (const [group, own] of groupBy(members, (userId) => groupOf.get(userId) as Explained)) {
      if (own.length < 2) continue;
      const reason = group.reasons.find((other) => other.kind === kind) ?? { kind, accounts: 0, values: 0 };
      if (reason.values++ === 0) group.reasons.push(reason);
      for (const userId of own) {
        const kinds = group.kindsOf.get(userId) ?? new Set();
        if (!kinds.has(kind)) reason.accounts++;
        group.kindsOf.set(userId, kinds.add(kind));
      }
    }
  }
  for (const { reasons } of explained)
    reasons.sort((a, b) => SIGN_KINDS.indexOf(a.kind) - SIGN_KINDS.indexOf(b.kind));
  return explained;
}
