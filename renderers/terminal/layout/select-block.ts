import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { SelectNode } from '../../../engine/protocol/tree.ts'
import type { RunStyle } from '../line.ts'
import { themeColor } from '../theme.ts'
import { type Block, type BuildContext, group } from './block.ts'
import { type Span, styledSpan, textBlock } from './text-block.ts'

const MAX_SHOWN_OPTIONS = 8

const row = (...spans: Span[]): Block => textBlock(spans, { wrap: 'field' })

/** The index of the option on an open Select's second row. */
const firstShownOption = (highlighted: number): number => Math.max(highlighted - MAX_SHOWN_OPTIONS + 1, 0)

export function selectBlock({ props }: SelectNode, path: NodePath, context: BuildContext): Block {
  const field = context.fields[path]
  const state = field?.type === 'Select' ? field : undefined
  const isFocused = context.attention.ring === path
  const isOpen = state?.isOpen === true
  const grey = { fg: themeColor('inactive', context.theme) }

  const value = state?.value ?? props.value
  const chosen = props.options.find(option => option.value === value)
  const valueStyle: RunStyle = { ...(!chosen && grey), ...(isFocused && !isOpen && { inverse: true }) }
  const rows = [
    row(
      styledSpan(props.label !== undefined ? `${props.label}: ` : '', isFocused ? { bold: true } : {}),
      styledSpan(chosen ? (chosen.label ?? chosen.value) : 'none', valueStyle),
      styledSpan(isOpen ? ' ▴' : ' ▾', grey),
    ),
  ]

  if (isOpen) {
    const first = firstShownOption(state.highlighted)
    const shown = props.options.slice(first, first + MAX_SHOWN_OPTIONS)
    for (const [index, option] of shown.entries()) {
      rows.push(
        row(
          styledSpan(`  ${option.label ?? option.value}`, first + index === state.highlighted ? { inverse: true } : {}),
        ),
      )
    }
    const more = props.options.length - first - shown.length
    if (more > 0) rows.push(row(styledSpan(`  … ${more} more`, grey)))
  }
  return group({ flexDirection: 'column', flexShrink: 0 }, rows)
}
