import { counted } from '../../../wording/counted.ts'
import { formatTime } from '../format-time.ts'
import { noAnswer, rowOf } from '../program.ts'

const DAY_MS = 86_400_000
const UNIT_MS = { second: 1000, minute: 60_000, hour: 3_600_000, day: DAY_MS, week: 7 * DAY_MS }

const DATE_FORMATS = {
  default: '%a %b %-d %T %Y %z',
  local: '%a %b %-d %T %Y',
  iso: '%F %T %z',
  iso8601: '%F %T %z',
  'iso-strict': '%FT%TZ',
  'iso8601-strict': '%FT%TZ',
  rfc: '%a, %-d %b %Y %T %z',
  rfc2822: '%a, %-d %b %Y %T %z',
  short: '%F',
  unix: '%s',
  raw: '%s %z',
}

/** Each unit is rounded from the one before, and is used up to its own limit. */
function ago(ms: number): string {
  const seconds = Math.floor(ms / 1000)
  const minutes = Math.round(seconds / 60)
  const hours = Math.round(minutes / 60)
  const days = Math.round(hours / 24)
  if (seconds < 90) return counted(seconds, 'second')
  if (minutes < 90) return counted(minutes, 'minute')
  if (hours < 36) return counted(hours, 'hour')
  if (days < 14) return counted(days, 'day')
  if (days < 70) return counted(Math.round(days / 7), 'week')
  return days < 365 ? counted(Math.round(days / 30), 'month') : noAnswer()
}

/** `style` is what `--date` takes. */
export function formatDate(at: number, style: string, now: number): string {
  if (style === 'relative') return `${ago(now - at)} ago`
  const [, own] = /^format(?:-local)?:([^]*)/.exec(style) ?? []
  return formatTime(own ?? rowOf(DATE_FORMATS, style.replace(/(?<!^default)-local$/, '')), at)
}

/** What `--since` takes. As in git, a day with no time has the time of day that it is now. */
export function parseDate(text: string, now: number): number {
  const [, count, unit] = /^(\d+)[ .](second|minute|hour|day|week)s?(?:[ .]ago)?$/.exec(text) ?? []
  if (count !== undefined) return now - Number(count) * rowOf(UNIT_MS, unit)
  if (/^(1[ .])?month([ .]ago)?$|^\d+[ .]months([ .]ago)?$/.test(text))
    return new Date(now).setUTCMonth(new Date(now).getUTCMonth() - (Number.parseInt(text) || 1))
  if (/^@?\d{9,10}$/.test(text)) return Number(text.replace('@', '')) * 1000
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return Date.parse(text) + (now % DAY_MS)
  const [, time, zone] = /^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/.exec(text) ?? []
  if (time !== undefined) return Date.parse(time.replace(' ', 'T') + (zone ?? 'Z')) || noAnswer()
  const midnight = now - (now % DAY_MS)
  return rowOf({ now, yesterday: now - DAY_MS, midnight, '00:00': midnight, '00:00:00': midnight }, text)
}
