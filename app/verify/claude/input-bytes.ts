import type { Cell } from '../../../engine/protocol/geometry.ts'
import { type KeyPress, typedBy } from '../../../engine/sites/keys.ts'

const CSI = '\x1b['
const KEYS: Record<string, string> = {
  tab: '\t',
  return: '\r',
  escape: '\x1b',
  backspace: '\x7f',
  up: `${CSI}A`,
  down: `${CSI}B`,
  right: `${CSI}C`,
  left: `${CSI}D`,
  end: `${CSI}F`,
  home: `${CSI}H`,
  delete: `${CSI}3~`,
  pageup: `${CSI}5~`,
  pagedown: `${CSI}6~`,
}
/** The button numbers of SGR mouse reports. */
const MOUSE = { down: 0, up: 0, drag: 32, move: 35, wheelUp: 64, wheelDown: 65 }

/** Longer than a double click and a resize's debounce, and slow enough that the wheel does not accelerate. */
export const AFTER_GESTURE_MS = 650
export const BETWEEN_INPUTS_MS = 60
/** Claude Code drops a wheel tick that turns round sooner than this. */
export const WHEEL_TURN_MS = 1800

/** What a terminal sends for a key. Undefined for one that only newer keyboard protocols can send. */
export function keyBytes(press: KeyPress): string | undefined {
  const { key, ctrl, meta, shift } = press
  if (meta) return undefined
  if (ctrl) return /^[a-z]$/.test(key) && !shift ? String.fromCharCode(key.charCodeAt(0) & 0x1f) : undefined
  if (shift && key === 'tab') return `${CSI}Z`
  return typedBy(press) ?? (shift ? undefined : KEYS[key])
}

export const mouseBytes = (action: keyof typeof MOUSE, { column, row }: Cell): string =>
  `${CSI}<${MOUSE[action]};${Math.floor(column) + 1};${Math.floor(row) + 1}${action === 'up' ? 'm' : 'M'}`

export const pasteBytes = (text: string): string => `${CSI}200~${text.replaceAll('\x1b', '')}${CSI}201~`
