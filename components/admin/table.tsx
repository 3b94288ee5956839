import type { Key, ReactNode } from "react";
import { wrapText } from "@/components/ui/wrap-text";

export type Column<Row> = {
  header: string;
  cell: (row: Row) => ReactNode;
  /** "number" is set flush right. "actions" is too, and leaves its header to screen readers. */
  kind?: "number" | "actions";
};

type Props<Row> = {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => Key;
  /** On a phone, sets the numbers two to a line. */
  pairNumbers?: boolean;
};

const CELL = "md:px-3 md:py-3 md:first:pl-5 md:last:pr-5";
const LABELLED_ON_PHONE =
  "max-md:flex max-md:items-center max-md:justify-between max-md:gap-4 max-md:text-right max-md:empty:hidden " +
  "max-md:before:shrink-0 max-md:before:text-muted max-md:before:content-[attr(data-label)]";

/** On a phone each row is a block: the first column heads it, and the others follow with their headers. */
export function Table<Row>({ label, columns, rows, rowKey, pairNumbers }: Props<Row>): ReactNode {
  return (
    <div className="relative overflow-x-auto rounded-card border bg-surface shadow-card">
      <table aria-label={label} className="w-full text-left text-sm max-md:block">
        <thead className="border-b text-muted text-xs max-md:hidden">
          <tr>
            {columns.map(({ header, kind }) => (
              <th
                key={header}
                scope="col"
                className={`whitespace-nowrap font-medium ${CELL} ${kind ? "text-right" : ""}`}
              >
                <span className={kind === "actions" ? "sr-only" : undefined}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y max-md:block">
          {rows.map((row) => (
            <tr
              key={rowKey(row)}
              className="hover:bg-canvas max-md:grid max-md:grid-cols-2 max-md:gap-x-6 max-md:gap-y-1.5 max-md:p-4"
            >
              {columns.map(({ header, cell, kind }, index) => (
                <td
                  key={header}
                  data-label={kind === "actions" ? "" : header}
                  className={`${CELL} ${pairNumbers && kind === "number" ? "" : "col-span-2"} ${index === 0 ? "wrap-anywhere max-md:mb-1" : LABELLED_ON_PHONE} ${kind ? "whitespace-nowrap text-right tabular-nums" : ""}`}
                >
                  {wrapText(cell(row))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
