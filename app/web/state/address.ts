import { isFields, parsedJson } from '../../../engine/protocol/fields.ts'
import type { Device } from '../../../engine/protocol/frame.ts'
import { type Surface, SURFACES, THEMES } from '../../../engine/protocol/surface.ts'
import type { Setup } from '../../wire/setup.ts'

export const TABS = ['scroll', 'tree', 'events', 'log', 'state', 'problems', 'audit'] as const
export type Tab = (typeof TABS)[number]
export const SEATS = ['dock', 'inline', 'full', 'widget'] as const
export const SIZE_LIMITS = { columns: [10, 1000], rows: [3, 500], paneColumns: [10, 1000] } as const
export type SizeName = keyof typeof SIZE_LIMITS

/** How the page shows what the server sends. */
export type View = {
  /** One surface, large. Absent for all four. */
  surface?: Surface
  /** Whole windows, where the default is the mod's own sites. */
  isWindow: boolean
  isActualSize: boolean
  isUnlinked: boolean
  isPaused: boolean
  /** A save reloads the mod as Claude Code does, where the default is to replay the story. */
  reloadsInPlace: boolean
  isDockClosed: boolean
  tab: Tab
}
export type Address = { setup: Setup; view: View }

const VIEW_SWITCHES = {
  isWindow: 'window',
  isActualSize: 'actual',
  isUnlinked: 'unlinked',
  isPaused: 'paused',
  reloadsInPlace: 'inPlace',
  isDockClosed: 'bare',
} as const
const DEVICE_SWITCHES = ['graphics', 'hyperlinks', 'noFields', 'largeText'] as const satisfies (keyof Device)[]

export const clampSize = (name: SizeName, value: number): number =>
  Math.min(SIZE_LIMITS[name][1], Math.max(SIZE_LIMITS[name][0], Math.round(value)))

export const withoutBlanks = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields

function parseOptions(text = ''): Setup['options'] {
  const value = parsedJson(text)
  return isFields(value) ? value : undefined
}

/** A value that makes no sense is left out, so that a mangled link still opens. */
export function readAddress(search: string): Address {
  const params = new URLSearchParams(search)
  const text = (name: string): string | undefined => params.get(name) || undefined
  const choice = <Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined =>
    choices.find(each => each === text(name))
  const flag = (name: string): boolean | undefined =>
    params.has(name) ? !['0', 'false'].includes(text(name) ?? '') : undefined
  const whole = (name: string): number | undefined =>
    /^[1-9]\d{0,8}$/.test(text(name) ?? '') ? Number(text(name)) : undefined
  const size = (name: SizeName): number | undefined => whole(name) && clampSize(name, whole(name) ?? 0)
  const device = withoutBlanks(Object.fromEntries(DEVICE_SWITCHES.map(name => [name, flag(name)])))
  const switches = Object.fromEntries(
    Object.entries(VIEW_SWITCHES).map(([field, name]) => [field, flag(name) ?? false]),
  )

  return {
    setup: withoutBlanks({
      mod: text('mod'),
      story: text('story'),
      theme: choice('theme', THEMES),
      columns: size('columns'),
      rows: size('rows'),
      paneColumns: size('paneColumns'),
      dockColumns: whole('dockColumns'),
      fullscreen: flag('fullscreen'),
      seat: choice('seat', SEATS),
      scroll: choice('scroll', ['native', 'pointer'] as const),
      device: Object.keys(device).length > 0 ? device : undefined,
      options: parseOptions(text('options')),
      turn: whole('turn'),
    }),
    view: {
      ...(switches as Record<keyof typeof VIEW_SWITCHES, boolean>),
      surface: choice('surface', SURFACES),
      tab: choice('tab', TABS) ?? 'scroll',
    },
  }
}

export function writeAddress({ setup: { device, options, ...setup }, view }: Address): string {
  const switches = Object.entries(VIEW_SWITCHES).map(([field, name]) => [name, view[field as keyof View] || undefined])
  const fields = {
    ...setup,
    ...device,
    options: options && JSON.stringify(options),
    surface: view.surface,
    ...Object.fromEntries(switches),
    tab: view.tab === 'scroll' ? undefined : view.tab,
  }
  const pairs = Object.entries(withoutBlanks(fields)).map(([name, value]) => [
    name,
    String(typeof value === 'boolean' ? Number(value) : value),
  ])
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : ''
}
