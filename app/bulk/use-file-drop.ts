import { useEffect, useEffectEvent, useState } from "react";

/** Takes files dropped anywhere on the page: a browser would otherwise open them. True while some hover over it. */
export function useFileDrop(onDrop: (files: File[]) => void): boolean {
  const [isHovering, setHovering] = useState(false);
  const drop = useEffectEvent(onDrop);

  useEffect(() => {
    function handle(event: DragEvent): void {
      const { dataTransfer, type, relatedTarget, target } = event;
      const hasFiles = dataTransfer?.types.includes("Files");
      // A dropped link would be opened too, unless it lands in the text box.
      if (hasFiles || !(target instanceof HTMLTextAreaElement)) event.preventDefault();
      if (!hasFiles) return;
      setHovering(type === "dragover" || (type === "dragleave" && relatedTarget !== null));
      if (type === "drop") drop([...dataTransfer!.files]);
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return isHovering;
}
