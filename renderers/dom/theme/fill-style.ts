import type { CSSProperties } from 'react'
import { boxOf, pathsOf, stopsOf } from '../../../engine/catalog/theme/fills.ts'
import { cutsOf } from '../../../engine/catalog/theme/style.ts'
import type { Fill, Gradient, Vector } from '../../../engine/protocol/mod-theme.ts'
import { type ThemedLook, themeColor } from './look-of.ts'

export const pixels = (lengths: number | readonly number[]): string =>
  [lengths]
    .flat()
    .map(length => `${length}px`)
    .join(' ')

function gradientImage(gradient: Gradient, look: ThemedLook): string {
  const stops = stopsOf(gradient).map(({ at, color }) => `${themeColor(color, look)} ${at * 100}%`)
  return gradient.shape === 'radial'
    ? `radial-gradient(closest-side, ${stops})`
    : `linear-gradient(${gradient.angle ?? 180}deg, ${stops})`
}

/** The markup is ours. Of the mod's text it holds only path data, which has been checked to be nothing else. */
function vectorImage(vector: Vector, look: ThemedLook): string {
  const paths = pathsOf(vector).flatMap(({ d, color, strokeWidth }) => {
    if (!color) return []
    const hex = themeColor(color, look)
    const stroke = `fill="none" stroke="${hex}" stroke-width="${strokeWidth}" vector-effect="non-scaling-stroke"`
    return `<path d="${d}" ${strokeWidth ? stroke : `fill="${hex}" fill-rule="evenodd"`}/>`
  })
  const [width, height] = boxOf(vector)
  const sides = vector.slice === undefined ? '' : `width="${width}" height="${height}"`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${sides} viewBox="0 0 ${width} ${height}" preserveAspectRatio="none">`
  return `url("data:image/svg+xml,${encodeURIComponent(`${svg}${paths.join('')}</svg>`)}")`
}

/** A checked gradient or drawing, as the background of a box. */
export function fillStyle({ gradient, vector }: Fill, look: ThemedLook): CSSProperties {
  const art = gradient ?? vector
  if (!art) return {}
  const image = gradient ? gradientImage(gradient, look) : vectorImage(vector!, look)
  if (vector?.slice !== undefined) {
    const { cuts, edges } = cutsOf(vector)
    return { borderImage: `${image} ${cuts.join(' ')} fill / ${pixels(edges)} ${vector.repeat ? 'round' : 'stretch'}` }
  }
  const tile = art.repeat ? (art.size ?? (vector && boxOf(vector))) : undefined
  return { backgroundImage: image, backgroundSize: tile ? pixels(tile) : '100% 100%' }
}

export const colorsIn = ({ gradient, vector }: Fill): string[] =>
  (gradient ? stopsOf(gradient) : vector ? pathsOf(vector) : []).flatMap(({ color }) => color ?? [])
