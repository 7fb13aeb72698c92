/**
 * Terminal text in one style. Colours are `#rrggbb` or `ansi:N`; an absent one is the terminal's own.
 * `overhang` marks a blank that stands for the second half of a wide character which starts left of the line.
 */
export type RunStyle = { fg?: string; bg?: string } & Partial<
  Record<'bold' | 'dim' | 'italic' | 'underline' | 'strikethrough' | 'inverse' | 'overhang', true>
>
export type Run = { text: string } & RunStyle
/** One row of a terminal. A wide character appears once. */
export type Line = Run[]
