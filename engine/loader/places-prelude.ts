import { PLACES_SYMBOL } from '../validator/places.ts'

/**
 * Defines `__at`, which bundled code calls with each element that it builds. Places are noted beside the nodes, so the
 * tree stays as Claude Code would see it. The innermost note wins: an element that a function component returns keeps
 * the line that built it. Elements of one place share its object, which then crosses to the parent once.
 */
export const PLACES_PRELUDE =
  `const __places = globalThis[Symbol.for('${PLACES_SYMBOL}')] ??= new WeakMap();` +
  `const __placesByFile = {};` +
  `const __at = (node, file, line, column) => {` +
  ` if (typeof node === 'object' && node && !__places.has(node))` +
  ` __places.set(node, ((__placesByFile[file] ??= [])[line] ??= {})[column] ??= { file, line, column });` +
  ` return node };`
