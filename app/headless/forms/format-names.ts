export const FORMATS = ['text', 'ansi', 'cells', 'svg', 'png', 'gif'] as const
export type Format = (typeof FORMATS)[number]
/** The formats that show one state. `cells` has a record for each step or tree, and `gif` is the whole story. */
export type PictureFormat = Exclude<Format, 'cells' | 'gif'>
