"use client";

import { ImagePlus, LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useId, useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Picture } from "@/components/ui/picture";
import { useHydrated } from "@/components/ui/use-hydrated";
import { send, useProblemText, useSending } from "./admin-form";
import type { FormAction, Problem } from "./form-state";
import { RefusalNotice } from "./refusal-notice";

export type Upload = { action: FormAction; maxMegabytes: number };

type Props = {
  saved: string;
  upload: Upload;
  uploading: boolean;
  setUploading: (uploading: boolean) => void;
};

/** Uploads a picture as soon as it is chosen. The form sends only its URL, however often it is refused. */
export function PictureField({ saved, upload, uploading, setUploading }: Props): ReactNode {
  const t = useTranslations("admin.goods.picture");
  const [url, setUrl] = useState(saved);
  const [problem, setProblem] = useState<Problem>();
  // The form is saved with the picture that it shows, and "Saved" must not stand beside an older error.
  const sending = useSending();
  if (sending && problem) setProblem(undefined);
  const error = useProblemText()(problem);
  const hydrated = useHydrated();
  const noteId = useId();
  const limit = upload.maxMegabytes;

  async function choose(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    // Or choosing the same file again, after a failure, would do nothing.
    input.value = "";
    if (!file || uploading) return;
    // The server would cut such an upload off unanswered.
    if (file.size > limit * 2 ** 20) return setProblem({ code: "problem.too-large", values: { limit } });
    const form = new FormData();
    form.set("picture", file);
    setProblem(undefined);
    setUploading(true);
    const { made, refusal } = await send(upload.action, form).finally(() => setUploading(false));
    setProblem(refusal);
    if (made) setUrl(made);
  }

  return (
    <div className="flex flex-col gap-3">
      <input type="hidden" name="image" value={url} />
      <Picture src={url} alt={t("alt")} eager className="w-full rounded-control max-lg:max-w-40" />
      <div className="flex flex-wrap gap-2">
        <label
          className={buttonClass({
            variant: "secondary",
            className: "relative outline-info outline-offset-2 has-focus-visible:outline-2 lg:flex-1",
          })}
        >
          {uploading ? <LoaderCircle className="motion-safe:animate-spin" /> : <ImagePlus />}
          <span>{t(uploading ? "uploading" : url ? "replace" : "choose")}</span>
          <input
            type="file"
            accept="image/jpeg,image/png,image/webp,image/gif,image/avif"
            className="sr-only"
            aria-describedby={noteId}
            disabled={!hydrated}
            onChange={(event) => choose(event.currentTarget)}
          />
        </label>
        {url && (
          <Button variant="ghost" onClick={() => setUrl("")}>
            {t("remove")}
          </Button>
        )}
      </div>
      <div id={noteId} className="flex flex-col gap-1.5 text-sm">
        {error && <RefusalNotice text={error} loggedOut={problem?.code === "problem.loggedOut"} />}
        <p className="text-muted">{t("hint", { limit })}</p>
      </div>
    </div>
  );
}
