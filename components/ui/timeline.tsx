import type { Key, ReactNode } from "react";
import { Card } from "./card";
import { wrapText } from "./wrap-text";

type Entry = { id: Key; what: string; note?: string; when: ReactNode };

/** Oldest first, with the latest marked. */
export function Timeline({ title, entries }: { title: string; entries: Entry[] }): ReactNode {
  return (
    <Card title={title}>
      <ol className="space-y-4 text-sm">
        {entries.map(({ id, what, note, when }) => (
          <li key={id} className="group wrap-anywhere relative pl-6">
            <span className="absolute top-2.5 -bottom-6 left-1 w-px bg-line group-last:hidden" />
            <span className="absolute top-1.5 left-0 size-2.25 rounded-full bg-line-strong group-last:bg-brand" />
            <p className="font-semibold">{what}</p>
            {note && <p>{note}</p>}
            <p className="mt-0.5 text-muted text-xs">{wrapText(when)}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
