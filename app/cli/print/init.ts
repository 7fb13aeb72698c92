import type { Initialised } from '../../init/init.ts'
import { type Source, SOURCE_FORMS } from '../../init/source.ts'
import { safeText, shortPath } from '../../output/describe-problem.ts'
import { shellWord } from '../../output/shell-word.ts'
import { printError } from './notes.ts'

function describeSource(source: Source): string {
  if ('path' in source) return `${source.path}: commit that too`
  return `${source.kind === 'github' ? `github.com/${source.repository}` : source.url}, which has to be public`
}

export function printInitialised({ files, problems, target, source, hasWorkflow, shipsBaselines }: Initialised): void {
  const folder = shellWord(shortPath(target))
  const lines = [
    ...files.map(({ file, isNew }) => `${isNew ? 'wrote' : 'kept '} ${shortPath(file)}`),
    '',
    source && `The workflow gets modstage from ${describeSource(source)}.`,
    !hasWorkflow &&
      `No workflow was written, since a runner cannot reach where this copy of modstage came from. Run \`modstage init ${folder} --from SOURCE\`.\n${SOURCE_FORMS}`,
    shipsBaselines &&
      `Baselines will be inside the plugin, so its users get them too. To keep only their text, write { "snapshots": { "pictures": false } } in modstage.config.json.`,
    `Next, run \`modstage snap ${folder} --update\`, and commit the baselines.`,
  ]
  console.log(safeText(lines.filter(line => typeof line === 'string').join('\n')))
  problems.forEach(printError)
}
