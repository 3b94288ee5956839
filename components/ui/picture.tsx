import { Package } from "lucide-react";
import type { ReactNode } from "react";

type Props = { src: string | null; alt?: string; eager?: boolean; className?: string };

/** A square picture. Pages load nothing from other hosts, so any URL but an upload's gets the placeholder. */
export function Picture({ src, alt = "", eager, className = "" }: Props): ReactNode {
  return (
    <div
      className={`relative grid aspect-square shrink-0 place-items-center overflow-hidden bg-sunken ${className}`}
    >
      {src && /^\/images\/\w[\w.-]*$/.test(src) ? (
        // biome-ignore lint/performance/noImgElement: pictures are resized when they are uploaded
        <img
          src={src}
          alt={alt}
          loading={eager ? "eager" : "lazy"}
          className="absolute inset-0 size-full object-cover"
        />
      ) : (
        <Package strokeWidth={1} className="size-1/3 text-line-strong" />
      )}
    </div>
  );
}
