import type { Surface } from './surface.ts'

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
  'Client',
  'Raster',
  'Image',
  'Svg',
  'Shader',
] as const
export type ElementName = (typeof ELEMENT_NAMES)[number]

const MISSING_ELEMENTS: Record<Surface, readonly ElementName[]> = {
  terminal: ['Svg', 'Shader'],
  desktop: ['Raster'],
  vscode: ['Client', 'Raster', 'Shader'],
  mobile: ['Client', 'Raster'],
}

export const hasElement = (surface: Surface, name: ElementName): boolean => !MISSING_ELEMENTS[surface].includes(name)

/** Names the global WeakMap in which bundles note where each element was written. */
export const PLACES_SYMBOL = 'modstage.places'
