import { extname } from 'node:path'
import { safeName } from '../../engine/wording/safe-name.ts'
import { describeProblem } from '../output/describe-problem.ts'
import { type BareTree, readTrees } from '../render/read-trees.ts'
import { renderTrees, type TreeOptions } from '../render/render-trees.ts'
import { misuse } from './read-flags.ts'
import { writeOutput } from './write-output.ts'

/** `out.png` for one tree. For several, `out-ID.png` each. */
function pictureFiles(trees: BareTree[], out: string | undefined): (string | undefined)[] {
  if (trees.length === 1) return [out]
  if (out === undefined)
    throw misuse(
      `${trees.length} trees make ${trees.length} pictures`,
      "Add --out FILE; each tree's id is added to the name.",
    )
  const files = trees.map(
    ({ id }) => `${out.slice(0, out.length - extname(out).length)}-${safeName(String(id))}${extname(out)}`,
  )
  if (new Set(files).size < files.length)
    throw misuse('Two trees have one id, so their pictures would have one name', 'Give each tree its own id.')
  return files
}

export async function printTrees(file: string, options: TreeOptions, out: string | undefined): Promise<number> {
  const { format } = options
  const trees = readTrees(file)
  const files = format === 'png' || format === 'svg' ? pictureFiles(trees, out) : undefined
  const texts: (string | Buffer)[] = []
  let exitCode = 0
  for await (const drawn of renderTrees(trees, options)) {
    const picture = files?.shift()
    if ('refusal' in drawn) {
      exitCode = 1
      console.error(describeProblem(drawn.refusal))
    }
    if (drawn.output === undefined) continue
    if (files) writeOutput(drawn.output, picture)
    else texts.push(drawn.output)
  }
  if (!files) writeOutput(texts.join(format === 'cells' ? '' : '\n'), out)
  return exitCode
}
