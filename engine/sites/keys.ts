/** A key as `ui.key` and a Client's `onKey` spell it. */
export type KeyPress = { key: string; ctrl?: true; shift?: true; meta?: true }

export const KEY_NAMES = 'tab return escape space backspace delete up down left right home end pageup pagedown'.split(
  ' ',
)
const ALIASES: Record<string, string> = { enter: 'return', esc: 'escape', ' ': 'space', '\n': 'return', '\t': 'tab' }
const MODIFIERS = { ctrl: 'ctrl', shift: 'shift', meta: 'meta', alt: 'meta' } as const
const MODIFIED = /^(ctrl|shift|meta|alt)\+(.+)$/s

const segmenter = new Intl.Segmenter('en', { granularity: 'grapheme' })
export const characters = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment)

/** Reads `a`, `pagedown` or `ctrl+x`. Undefined when it names no key. */
export function parseKey(name: string): KeyPress | undefined {
  const [, modifier, rest] = MODIFIED.exec(name) ?? []
  if (modifier && rest) {
    const press = parseKey(rest)
    return press && { ...press, [MODIFIERS[modifier as keyof typeof MODIFIERS]]: true }
  }
  const key = Object.hasOwn(ALIASES, name) ? (ALIASES[name] as string) : name
  if (KEY_NAMES.includes(key)) return { key }
  if (characters(key).length !== 1) return undefined
  return /^[A-Z]$/.test(key) ? { key, shift: true } : { key }
}

/** The text that a key types, if it types any. */
export function typedBy({ key, ctrl, meta, shift }: KeyPress): string | undefined {
  if (ctrl || meta) return undefined
  if (key === 'space') return ' '
  if (KEY_NAMES.includes(key) || key.startsWith('ctrl+x ')) return undefined
  return shift ? key.toUpperCase() : key
}

export const keyName = ({ key, ctrl, meta, shift }: KeyPress): string =>
  `${ctrl ? 'ctrl+' : ''}${meta ? 'meta+' : ''}${shift && KEY_NAMES.includes(key) ? 'shift+' : ''}${key}`
