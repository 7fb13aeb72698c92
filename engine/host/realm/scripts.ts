import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import type { Bundle } from '../../loader/loaded-mod.ts'
import type { Polyfill } from '../../guest/bridge.ts'
import { sourcePlace } from '../../loader/source-place.ts'
import type { SourcePlace } from '../../protocol/problem.ts'
import { DIST } from '../dist.ts'

/** Characters of code and maps. Enough for a folder of mods, while each save of a long preview adds a script. */
const KEPT_SIZE = 32_000_000
/** A small script still holds its compiled code and its parsed map. */
const KEPT_SCRIPTS = 100

const guests = new Map<string, Script>()
const compiled = new Map<string, { id: number; script: Script; bundle: Bundle }>()
let lastId = 0
let keptSize = 0

/** One of our own scripts. It evaluates to a function that runs it and gives its exports, and leaves no global behind. */
export function guestScript(name: 'runtime' | 'kit' | Polyfill): Script {
  if (!guests.has(name)) {
    const code = readFileSync(join(DIST, 'guest', `${name}.js`), 'utf8')
    const wrapped = `(function (defineOnBuiltIn) { var guest; ${code}\nreturn guest })`
    guests.set(name, new Script(wrapped, { filename: `modstage:${name}` }))
  }
  return guests.get(name)!
}

const sizeOf = ({ code, map }: Bundle): number => code.length + map.length

function forget(key: string): void {
  const known = compiled.get(key)
  if (known) keptSize -= sizeOf(known.bundle)
  compiled.delete(key)
}

const bundleOf = (id: string | undefined): Bundle | undefined =>
  [...compiled.values()].find(known => known.id === Number(id))?.bundle

/** Compiles a bundle once, however many contexts run it. */
export function scriptOf(bundle: Bundle): Script {
  const key = bundle.code
  let known = compiled.get(key)
  if (known?.bundle.file !== bundle.file || known.bundle.map !== bundle.map) {
    const id = ++lastId
    known = { id, bundle, script: new Script(bundle.code, { filename: `${bundle.file}?${id}` }) }
  }
  forget(key)
  compiled.set(key, known)
  keptSize += sizeOf(bundle)
  while (compiled.size > (keptSize > KEPT_SIZE ? 1 : KEPT_SCRIPTS)) forget(compiled.keys().next().value!)
  return known.script
}

/** The bundle of the script that V8 knows by this URL. */
export const bundleNamed = (url: string): Bundle | undefined => bundleOf(/(?:\?|%3F)(\d+)$/.exec(url)?.[1])

/** Has every bundle compiled afresh. */
export function forgetScripts(): void {
  for (const key of compiled.keys()) forget(key)
}

/** The frames of a stack trace that lie in a mod's own files, innermost first, as they were written. */
export function placesIn(stack: string): SourcePlace[] {
  return [...stack.matchAll(/^ +at .*\?(\d+):(\d+):(\d+)\)?$/gm)].flatMap(([, id, line, column]) => {
    const bundle = bundleOf(id)
    return (bundle && sourcePlace(bundle, Number(line), Number(column))) ?? []
  })
}
