import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { filesOf } from "./dropped-files";

/** Keeps the browser from saving or "correcting" the text, and from sending it to a spelling service. */
export const VERBATIM = { autoComplete: "off", autoCapitalize: "off", autoCorrect: "off", spellCheck: false };

interface TextBoxProps extends ComponentProps<"textarea"> {
  value: string;
  onText: (text: string) => void;
  ref?: RefObject<HTMLTextAreaElement | null>;
}

/** A box for text that a store holds. It takes keys from the first paint, before React listens, and loses none. */
export function TextBox({ onText, ref, ...props }: TextBoxProps): ReactNode {
  const own = useRef<HTMLTextAreaElement>(null);
  const box = ref ?? own;
  const [, setTakenOver] = useState(false);
  const takeOver = useEffectEvent(() => {
    if (box.current!.value !== props.value) onText(box.current!.value);
    // Rendering at once subscribes to the store at once. Until then, React would undo each key.
    setTakenOver(true);
  });
  // eslint-disable-next-line react-hooks/set-state-in-effect -- The second render is the purpose.
  useLayoutEffect(() => takeOver(), []);
  return <textarea {...VERBATIM} {...props} ref={box} onChange={({ target }) => onText(target.value)} />;
}

export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form!.requestSubmit();
}

interface FileInputProps {
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  accept?: string;
  className: string;
  children: ReactNode;
}

export function FileInput({ onFiles, className, children, ...input }: FileInputProps): ReactNode {
  return (
    <label
      className={`relative cursor-pointer outline-offset-2 outline-accent has-focus-visible:outline-2 ${className}`}
    >
      <input
        {...input}
        type="file"
        className="sr-only"
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          // Otherwise choosing the same file again would do nothing.
          target.value = "";
        }}
      />
      {children}
    </label>
  );
}

/** Takes files and folders dropped anywhere on the page: a browser would otherwise open them. True while some hover over it. */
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
      if (type === "drop" && dataTransfer!.files.length > 0) void filesOf(dataTransfer!).then(drop);
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return isHovering;
}
