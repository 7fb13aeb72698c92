import type { CSSProperties } from 'react'
import { groundRule } from '../../../engine/catalog/theme/fills.ts'
import { glassOf, type ModTheme } from '../../../engine/protocol/mod-theme.ts'
import { fillStyle } from './fill-style.ts'
import { type ThemedLook, themeColor } from './look-of.ts'

/** Why a surface keeps its own page in place of the theme's still ground, if it does. */
export const whyNoGround = ({ backdrop }: ModTheme): string | undefined =>
  backdrop && backdrop.scene === undefined ? groundRule(backdrop)?.reason : undefined

export function groundStyle(theme: ModTheme, look: ThemedLook): CSSProperties | undefined {
  const { backdrop } = theme
  if (!backdrop || backdrop.scene !== undefined || whyNoGround(theme)) return undefined
  const vector = backdrop.vector && { ...backdrop.vector, slice: undefined }
  const backgroundColor = backdrop.color && themeColor(backdrop.color, look)
  return { backgroundColor, ...fillStyle({ gradient: backdrop.gradient, vector }, look) }
}

/** The variables that frost Desktop's panels over a scene, or tint a phone's one veil. */
export function glassStyle(glass: unknown, look: ThemedLook): CSSProperties | undefined {
  const { blur, opacity, tint } = glassOf({ glass: glass as false }) || {}
  if (opacity === undefined) return undefined
  const part = look.surface === 'mobile' ? 'veil' : 'glass'
  return {
    '--glass-filter': look.surface === 'mobile' ? undefined : `blur(${Number(blur) || 0}px)`,
    [`--${part}-opacity`]: `${Number(opacity) * 100}%`,
    [`--${part}-tint`]: typeof tint === 'string' ? themeColor(tint, look) : undefined,
  } as CSSProperties
}
