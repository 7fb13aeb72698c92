import { rowOf } from './program.ts'

const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')
const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const COMPOUNDS: Record<string, string> = { F: '%Y-%m-%d', T: '%H:%M:%S', R: '%H:%M', r: '%I:%M:%S %p', D: '%m/%d/%y' }

/** C's `strftime`, in UTC, which is the world's zone. */
export function formatTime(format: string, at: number): string {
  const date = new Date(at)
  const [year, hour, weekday] = [date.getUTCFullYear(), date.getUTCHours(), date.getUTCDay()]
  const [day = '', month = ''] = [DAYS[weekday], MONTHS[date.getUTCMonth()]]
  const fields: Record<string, string | [value: number, width: number, fill?: string]> = {
    Y: [year, 4],
    y: [year % 100, 2],
    m: [date.getUTCMonth() + 1, 2],
    d: [date.getUTCDate(), 2],
    e: [date.getUTCDate(), 2, ' '],
    j: [Math.floor((at - Date.UTC(year, 0)) / 86_400_000) + 1, 3],
    H: [hour, 2],
    k: [hour, 2, ' '],
    I: [hour % 12 || 12, 2],
    l: [hour % 12 || 12, 2, ' '],
    M: [date.getUTCMinutes(), 2],
    S: [date.getUTCSeconds(), 2],
    N: [date.getUTCMilliseconds() * 1e6, 9],
    '3N': [date.getUTCMilliseconds(), 3],
    s: [Math.floor(at / 1000), 1],
    u: [weekday || 7, 1],
    w: [weekday, 1],
    a: day.slice(0, 3),
    A: day,
    b: month.slice(0, 3),
    B: month,
    p: hour < 12 ? 'AM' : 'PM',
    z: '+0000',
    ':z': '+00:00',
    Z: 'UTC',
    n: '\n',
    t: '\t',
    '%': '%',
  }
  return format.replace(/%(-?)(3N|:z|[^])/g, (_, isBare: string, code: string) => {
    if (COMPOUNDS[code]) return formatTime(COMPOUNDS[code], at)
    const field = rowOf(fields, code)
    return typeof field === 'string' ? field : String(field[0]).padStart(isBare ? 0 : field[1], field[2] ?? '0')
  })
}
