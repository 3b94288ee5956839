import { Children, Fragment, isValidElement, type ReactNode } from "react";

const isText = (node: ReactNode): node is string | number =>
  typeof node === "string" || typeof node === "number";

/**
 * Puts each run of text that has siblings into a span. A browser's translator replaces text nodes, after which React
 * can neither change such text nor insert beside it. Text that is an element's only child is safe.
 * The result must be its element's only child.
 */
export function wrapText(children: ReactNode): ReactNode {
  return isText(children) ? children : wrapRuns(children);
}

function wrapRuns(children: ReactNode): ReactNode {
  const runs: ReactNode[] = [];
  for (const child of Children.toArray(children)) {
    if (isText(child) && isText(runs.at(-1))) runs.push(`${runs.pop()}${child}`);
    else if (child !== "") runs.push(child);
  }
  return runs.map((run, place) => {
    // biome-ignore lint/suspicious/noArrayIndexKey: text has no identity but its place
    if (isText(run)) return <span key={place}>{run}</span>;
    if (!isValidElement<{ children: ReactNode }>(run) || run.type !== Fragment) return run;
    return <Fragment key={run.key}>{wrapRuns(run.props.children)}</Fragment>;
  });
}
