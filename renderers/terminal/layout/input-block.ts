import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { InputNode } from '../../../engine/protocol/tree.ts'
import type { RunStyle } from '../line.ts'
import { graphemes } from '../text/cell-width.ts'
import { themeColor } from '../theme.ts'
import { type Block, type BuildContext, fixedPen, group } from './block.ts'
import { type Span, textBlock } from './text-block.ts'

const span = (text: string, style: RunStyle): Span => ({ text, style: fixedPen(style) })

function withCursor(text: string, cursor: number, style: RunStyle, restStyle: RunStyle): Span[] {
  const [under = '\n'] = graphemes(text.slice(cursor, cursor + 64))
  const isAtLineEnd = under.endsWith('\n')
  return [
    span(text.slice(0, cursor), style),
    span(isAtLineEnd ? ' ' : under, { ...style, inverse: true }),
    span(text.slice(cursor + (isAtLineEnd ? 0 : under.length)), restStyle),
  ]
}

export function inputBlock({ props }: InputNode, path: NodePath, context: BuildContext): Block {
  const field = context.fields[path]
  const { text, cursor } =
    field?.type === 'Input' ? field : { text: props.value ?? '', cursor: props.value?.length ?? 0 }
  const isFocused = context.attention.ring === path
  const rows = Math.min(props.rows ?? 1, context.rows)
  const ink: RunStyle = context.isFilled ? { fg: themeColor('text', context.theme) } : {}
  const grey = { fg: themeColor('inactive', context.theme) }
  const placeholder = props.placeholder ?? ''

  const resting = text === '' ? span(placeholder, grey) : span(text, ink)
  const typing =
    text === '' ? withCursor(placeholder, 0, ink, { ...ink, dim: true }) : withCursor(text, cursor, ink, ink)
  const label = span(props.label !== undefined ? `${props.label}: ` : '', isFocused ? { ...ink, bold: true } : ink)
  const hint = span(isFocused ? ` ⏎ ${props.submitLabel ?? 'submit'}${rows > 1 ? ' · \\⏎ new line' : ''}` : '', grey)
  return group({ flexShrink: 0, height: rows > 1 ? rows : undefined }, [
    group({ flexShrink: 0 }, [textBlock([label])]),
    isFocused ? textBlock(typing) : textBlock([resting], rows > 1 ? { window: rows } : { wrap: 'truncate-end' }),
    group({ flexShrink: 0 }, [textBlock([hint])]),
  ])
}
