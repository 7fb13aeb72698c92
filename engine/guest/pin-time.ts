import type { Bridge } from './bridge.ts'
import { define } from './define.ts'

/** Makes `Date` and `Math.random` follow the story's world, so that a drawing is the same on every run. */
export function pinTime({ now, random }: NonNullable<Bridge['pinned']>): void {
  const RealDate = Date
  define(RealDate, { now: () => now() })
  const PinnedDate = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    apply: () => new RealDate(now()).toString(),
  })
  define(RealDate.prototype, { constructor: PinnedDate })
  define(globalThis, { Date: PinnedDate })
  define(Math, { random: () => random() })

  // Given no date, these read the system's clock directly.
  const formats = Intl.DateTimeFormat.prototype
  const { formatToParts } = formats
  const boundFormat = Object.getOwnPropertyDescriptor(formats, 'format')!.get!
  Object.defineProperty(formats, 'format', {
    get(this: Intl.DateTimeFormat) {
      return (date = now()): string => boundFormat.call(this)(date)
    },
  })
  define(formats, {
    formatToParts(this: Intl.DateTimeFormat, date = now()) {
      return formatToParts.call(this, date)
    },
  })
}
