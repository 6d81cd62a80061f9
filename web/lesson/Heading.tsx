import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** Takes the focus if the control that led here has gone, so that the new text is announced. */
export function Heading({ as: Tag, children }: { as: "h2" | "h3"; children: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <Tag ref={heading} tabIndex={-1}>
      {children}
    </Tag>
  );
}
