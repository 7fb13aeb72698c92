import type { CSSProperties, PropsWithChildren, ReactNode } from 'react'
import type { StyledPart, StyleRule } from '../../../engine/protocol/mod-theme.ts'
import { classNames } from '../class-names.ts'
import { PROFILES } from '../profiles.ts'
import { useStage } from '../stage.ts'
import { fillStyle, pixels } from './fill-style.ts'
import { type ThemedLook, themeColor } from './look-of.ts'
import { partRule } from './part-rule.ts'
import './theme.css'

const FAMILIES = {
  sans: "'modstage surface', var(--font-fallback)",
  serif: "'modstage serif', var(--font-fallback)",
  cursive: "'modstage cursive', var(--font-fallback)",
  mono: 'var(--font-mono)',
  code: 'var(--font-mono)',
}

function typeStyle(rule: StyleRule, look: ThemedLook): CSSProperties {
  const length = (value: number | undefined) => (value === undefined ? undefined : pixels(value))
  return {
    color: rule.color && themeColor(rule.color, look),
    fontFamily: rule.fontFamily && FAMILIES[rule.fontFamily[0]],
    fontSize: length(rule.fontSize),
    fontWeight: rule.fontWeight && PROFILES[look.surface].weights[rule.fontWeight],
    fontStyle: rule.italic === undefined ? undefined : rule.italic ? 'italic' : 'normal',
    letterSpacing: length(rule.letterSpacing),
    lineHeight: length(rule.lineHeight) ?? (rule.fontSize && 1.45),
  }
}

function boxStyle(rule: StyleRule, look: ThemedLook): CSSProperties {
  const hex = (color: string | undefined) => color && themeColor(color, look)
  const { padding, paddingX = padding, paddingY = padding, shadow, radius, borderColor, borderWidth } = rule
  const cast =
    typeof shadow === 'object'
      ? `${pixels([shadow.x ?? 0, shadow.y ?? 0, shadow.blur ?? 0])} ${hex(shadow.color)}`
      : shadow
  const shape: CSSProperties =
    rule.fill?.vector?.slice === undefined
      ? {
          backgroundColor: hex(rule.backgroundColor),
          borderRadius: radius === undefined ? undefined : pixels(radius),
          border:
            (borderColor ?? borderWidth) ? `${borderWidth ?? 1}px solid ${hex(borderColor ?? 'border')}` : undefined,
          boxShadow: cast,
        }
      : { backgroundColor: 'transparent', filter: typeof shadow === 'object' ? `drop-shadow(${cast})` : undefined }
  return {
    ...shape,
    ...fillStyle(rule.fill ?? {}, look),
    paddingTop: rule.paddingTop ?? paddingY,
    paddingRight: rule.paddingRight ?? paddingX,
    paddingBottom: rule.paddingBottom ?? paddingY,
    paddingLeft: rule.paddingLeft ?? paddingX,
    rotate: rule.rotate ? `${rule.rotate}deg` : undefined,
  }
}

/** One of the app's own messages or tool rows, in the theme's `style`. `index` counts the rows of its kind. */
export function StyledRow({
  part,
  index,
  children,
}: PropsWithChildren<{ part: StyledPart; index: number }>): ReactNode {
  const { frame, look } = useStage()
  const { rule, heading, hasPlate } = partRule(frame.modTheme!, look, part, index)
  const ofHeading = Object.entries(typeStyle(heading, look)).filter(([, value]) => value !== undefined)
  const variables = Object.fromEntries(ofHeading.map(([name, value]) => [`--heading-${name}`, value]))
  const color = rule.color && themeColor(rule.color, look)
  const hasBox = Boolean(rule.backgroundColor ?? rule.fill ?? rule.borderColor)
  return (
    <div
      className={classNames('theme-row', part === 'UserMessage' && 'is-prompt', hasBox && 'has-box')}
      data-heading={ofHeading.map(([name]) => name).join(' ')}
      style={{ ...typeStyle(rule, look), ...boxStyle(rule, look), ...variables, '--words': color } as CSSProperties}
    >
      <div style={{ backgroundColor: hasPlate ? themeColor(rule.backgroundColor!, look) : undefined }}>{children}</div>
    </div>
  )
}
