import type { LoadedMod } from '../loader/loaded-mod.ts'
import { exportsOf } from '../loader/module-exports.ts'
import { MOD_CODE, readGraph } from '../loader/module-graph.ts'
import type { SourceFile } from '../loader/source-file.ts'

/** `export { tests } from` passes on those of another file, which is found by itself. */
function ownsTests(source: SourceFile): boolean {
  const found = exportsOf(source).named.get('tests')
  return found !== undefined && ('node' in found || found.name !== 'tests')
}

/** The hooks module and those of its imports that export `tests`. It runs nothing, and parses nothing again. */
export const findInlineTests = ({ modules, root }: LoadedMod): SourceFile[] =>
  modules
    .filter(({ code }) => /\b(tests|expect)\b/.test(code))
    .flatMap(({ file }) => [...readGraph(file, root, MOD_CODE).values()].map(({ source }) => source))
    .filter(ownsTests)
