import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { FullLoad } from "@/components/account/full-load";
import { isFromScript } from "./without-scripts";

/** Goes to `path`. After a logout that is a full page load, so the browser keeps nothing of who was there. */
export async function leaveFor(path: string): Promise<ReactNode> {
  return (await isFromScript()) ? <FullLoad path={path} /> : redirect(path);
}
