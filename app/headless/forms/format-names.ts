export const FORMATS = ['text', 'ansi', 'cells', 'svg', 'png'] as const
export type Format = (typeof FORMATS)[number]
/** The formats that show one state. `cells` has a record for each step or tree. */
export type PictureFormat = Exclude<Format, 'cells'>
