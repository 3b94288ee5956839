import { notFound } from "next/navigation";
import { parseId } from "@/lib/base/bounds";

/** A page's props: the named parts of its path, and the one query parameter that the store's pages take. */
export type RouteProps<Name extends string = never> = {
  params: Promise<Record<Name, string>>;
  searchParams: Promise<{ page?: string | string[] }>;
};

/** What an id in the path names, or else the 404 page. */
export async function findOr404<T>(
  text: string,
  find: (id: number) => Promise<T | null | undefined> | T | undefined,
): Promise<T> {
  const id = parseId(text);
  return (id === undefined ? undefined : await find(id)) ?? notFound();
}
