import { isDate, isRegExp } from 'node:util/types'
import type { Bundle } from '../loader/loaded-mod.ts'
import type { Fields } from '../protocol/fields.ts'
import { Problem } from '../protocol/problem.ts'
import { readThrown } from './hooks-error.ts'
import { LIMITS } from './limits.ts'
import { PinnedWorld } from './pinned-world.ts'
import { noteActivity } from './activity.ts'
import { Realm } from './realm/realm.ts'
import { placesIn } from './realm/scripts.ts'

/** Plain data, with RegExps kept and a Date as its text. */
function dataOf(value: unknown, path: string, depth = 0): unknown {
  if (typeof value === 'function' || typeof value === 'symbol')
    throw new Error(`${path} is a ${typeof value}, not plain data`)
  if (typeof value !== 'object' || value === null || isRegExp(value)) return value
  if (isDate(value)) return value.toJSON()
  if (depth > LIMITS.dataDepth) throw new Error(`${path.slice(0, 60)}… holds itself, or is nested too deeply`)
  if (Array.isArray(value)) return Array.from(value, (one, index) => dataOf(one, `${path}[${index}]`, depth + 1))
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, dataOf(one, `${path}.${key}`, depth + 1)]))
}

/** Runs a script where time stands still, and gives those of these exports that it has. */
export async function readExports(bundle: Bundle, names: string[]): Promise<Fields> {
  noteActivity(bundle.file, 'top-level', 'code')
  try {
    const realm = Realm.open({ pinned: new PinnedWorld(), print: () => {}, startTimer: () => () => {} })
    // With no timers and no `$`, whatever the script awaits has settled by the next turn or never will.
    const stuck = new Promise<undefined>(resolve => setImmediate(resolve, undefined))
    const exports = await Promise.race([realm.run(bundle), stuck])
    if (!exports) throw new Error('it awaits something that never settles')
    return Object.fromEntries(names.filter(name => name in exports).map(name => [name, dataOf(exports[name], name)]))
  } catch (error) {
    const { message, stack } = readThrown(error)
    const place = placesIn(stack)[0] ?? { file: bundle.file }
    throw new Problem(`This file could not be read: ${message}`, { place, fix: 'Export plain data.' })
  }
}
