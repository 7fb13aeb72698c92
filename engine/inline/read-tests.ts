import type { Host } from '../host/host-contract.ts'
import { bundleFile } from '../loader/bundle.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { SourceFile } from '../loader/source-file.ts'
import { Problem } from '../protocol/problem.ts'
import { locateInSource } from '../stories/read-story-module.ts'
import { fieldsOf } from '../protocol/fields.ts'

const TELLING_FIELDS = ['expect', 'input', 'story', 'replay']

const resemblesTest = (value: unknown): boolean => TELLING_FIELDS.some(field => field in fieldsOf(value))

/** A file's tests, unchecked. A mod about testing may export `tests` for ends of its own, and then there are none. */
export async function readTests(host: Host, mod: LoadedMod, { file, text }: SourceFile): Promise<unknown[]> {
  const bundle = mod.modules.find(module => module.file === file) ?? (await bundleFile(file, mod.root))
  const { tests } = await host.readExports(bundle, ['tests']).catch((error: unknown) => {
    if (/\bexpect\b/.test(text)) throw error
    return { tests: [] }
  })
  if (Array.isArray(tests)) return tests.some(resemblesTest) ? tests : []
  if (![tests, ...Object.values(fieldsOf(tests))].some(resemblesTest)) return []
  throw new Problem('The tests export is not a list.', {
    place: locateInSource(file, 'tests', []),
    fix: "Write export const tests = [{ input: { command: 'ls' }, expect: 'allow' }].",
  })
}
