import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import type { Bundle } from '../../loader/loaded-mod.ts'
import { sourcePlace } from '../../loader/source-place.ts'
import type { SourcePlace } from '../../protocol/problem.ts'
import { DIST } from '../process/dist.ts'

/** Enough for a folder of mods with their Clients, while each save of a long preview adds one. */
const KEPT_SCRIPTS = 256

const guests = new Map<string, Script>()
const compiled = new Map<string, { id: number; script: Script; bundle: Bundle }>()
let lastId = 0

/** One of our own scripts, which evaluates to its exports and leaves no global behind. */
export function guestScript(name: 'runtime' | 'polyfills' | 'kit'): Script {
  if (!guests.has(name)) {
    const code = readFileSync(join(DIST, 'guest', `${name}.js`), 'utf8')
    guests.set(
      name,
      new Script(`(function () { var guest; ${code}\nreturn guest })()`, { filename: `modstage:${name}` }),
    )
  }
  return guests.get(name)!
}

/** Compiles a bundle once, however many contexts run it. */
export function scriptOf(bundle: Bundle): Script {
  const key = bundle.code
  let known = compiled.get(key)
  if (known?.bundle.file !== bundle.file || known.bundle.map !== bundle.map) {
    const id = ++lastId
    known = { id, bundle, script: new Script(bundle.code, { filename: `${bundle.file}?${id}` }) }
  }
  compiled.delete(key)
  compiled.set(key, known)
  if (compiled.size > KEPT_SCRIPTS) compiled.delete(compiled.keys().next().value!)
  return known.script
}

/** The frames of a stack trace that lie in a mod's own files, innermost first, as they were written. */
export function placesIn(stack: string): SourcePlace[] {
  return [...stack.matchAll(/^ +at .*\?(\d+):(\d+):(\d+)\)?$/gm)].flatMap(([, id, line, column]) => {
    const bundle = [...compiled.values()].find(known => known.id === Number(id))?.bundle
    return (bundle && sourcePlace(bundle, Number(line), Number(column))) ?? []
  })
}
