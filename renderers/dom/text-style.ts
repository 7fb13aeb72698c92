import type { CSSProperties } from 'react'
import type { TextProps } from '../../engine/protocol/tree.ts'
import { resolveColor, siteBackground, textColor } from './color.ts'
import { hasLargeText, typeOf } from './profiles.ts'
import type { Scope } from './scope.ts'

/** What a Text does with a line too wide for it. */
export type Flow = 'wrap' | 'unbroken' | 'cut-end' | 'cut-start' | 'cut-middle' | 'clip'

const CUTS: Record<NonNullable<TextProps['wrap']>, Flow> = {
  wrap: 'wrap',
  clip: 'clip',
  end: 'cut-end',
  truncate: 'cut-end',
  'truncate-end': 'cut-end',
  'truncate-start': 'cut-start',
  middle: 'cut-middle',
  'truncate-middle': 'cut-middle',
}

/** Each Text follows its own `wrap`, so one nested in a truncating Text still wraps. */
export function flowOf(
  { wrap = 'wrap', maxLines }: TextProps,
  words: string,
  scope: Scope,
): { flow: Flow; maxLines?: number } {
  const { profile } = scope
  const asked = CUTS[wrap]
  if (scope.isOneLine || scope.isSideways) return { flow: 'unbroken' }

  const isLifted = hasLargeText(scope.surface, scope.device)
  const isPhone = profile.truncation === 'phone'
  const limit = isLifted ? undefined : maxLines
  switch (asked) {
    case 'clip':
      return { flow: isLifted ? 'wrap' : 'clip', maxLines: limit }
    case 'cut-start':
    case 'cut-middle':
      return { flow: isPhone ? asked : 'cut-end', maxLines: limit }
    case 'cut-end':
      return { flow: limit === undefined && !isPhone ? 'cut-end' : 'wrap', maxLines: limit }
    default: {
      const isWord = words.length <= profile.unbrokenWordLength && !/\s/.test(words)
      return { flow: isWord ? 'unbroken' : 'wrap', maxLines: limit }
    }
  }
}

function colors(props: TextProps, scope: Scope): CSSProperties {
  const isPainted = props.color !== undefined || props.dimColor || props.inverse
  const color = isPainted
    ? textColor({ color: props.color ?? scope.color, dimColor: props.dimColor }, scope)
    : undefined
  const backgroundColor = resolveColor(props.backgroundColor, scope)
  if (!props.inverse) return { color, backgroundColor }
  return { color: backgroundColor ?? siteBackground({ region: 'pane' }, scope), backgroundColor: color }
}

export function textStyle(props: TextProps, scope: Scope): CSSProperties {
  const weight = props.weight ?? (props.bold ? 'semibold' : undefined)
  const [fontSize, lineHeight] = props.size && !scope.ignoresSize ? typeOf(scope.surface, scope.device, props.size) : []
  const lines = [props.underline && 'underline', props.strikethrough && 'line-through'].filter(Boolean)
  return {
    ...colors(props, scope),
    fontSize,
    lineHeight: lineHeight && `${lineHeight}px`,
    fontWeight: weight && scope.profile.weights[weight],
    fontStyle: props.italic ? 'italic' : undefined,
    fontVariantNumeric: props.tabular ? 'tabular-nums' : undefined,
    textDecorationLine: lines.join(' ') || undefined,
  }
}
