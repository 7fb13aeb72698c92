/** Every element that some surface draws. */
export const ELEMENT_NAMES = [
  'Box',
  'Text',
  'Button',
  'Input',
  'Select',
  'Link',
  'Code',
  'Markdown',
  'Progress',
  'Image',
  'Raster',
  'Svg',
  'Shader',
  'Client',
] as const
export type ElementName = (typeof ELEMENT_NAMES)[number]

/** Names the global WeakMap in which bundles note where each element was written. */
export const PLACES_SYMBOL = 'modstage.places'
